package cli

import (
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

// variablesOf gives the variables that a flag is read from. The first that is set wins.
func variablesOf(flag *kong.Value) []string {
	switch {
	case flag.Name == "help":
		return nil
	case flag.Tag.Has("variable"):
		return strings.Fields(flag.Tag.Get("variable"))
	}
	return []string{"PARLOR_" + strings.ToUpper(strings.ReplaceAll(flag.Name, "-", "_"))}
}

// fromVariable is kong's resolver for a flag that the command line leaves out. Unlike kong's own
// tag env, it takes an empty variable for none, and ignores a faulty one that a flag overrides.
func (f *flagSet) fromVariable(_ *kong.Context, _ *kong.Path, flag *kong.Flag) (any, error) {
	for _, name := range variablesOf(flag.Value) {
		value := strings.TrimSpace(os.Getenv(name))
		if value == "" {
			continue
		}
		// Kong's own error would name the flag, and not the variable.
		trial := &kong.DecodeContext{Value: flag.Value, Scan: kong.Scan().PushTyped(value, kong.FlagValueToken)}
		if err := flag.Mapper.Decode(trial, reflect.New(flag.Target.Type()).Elem()); err != nil {
			return nil, fmt.Errorf("invalid value %q for %s: %w", value, name, err)
		}
		f.sources[flag.Name] = name
		return value, nil
	}
	return nil, nil
}

// unknownVariables gives those that start with PARLOR_ and belong to no command. It leaves out their values, which might hold a password.
func (f *flagSet) unknownVariables() (names []string) {
	var known []string
	for _, flag := range allFlags(f.parsed.Model.Node) {
		known = append(known, variablesOf(flag.Value)...)
	}
	for _, setting := range os.Environ() {
		name, _, _ := strings.Cut(setting, "=")
		if strings.HasPrefix(strings.ToUpper(name), "PARLOR_") && !slices.Contains(known, name) {
			names = append(names, name)
		}
	}
	return names
}
