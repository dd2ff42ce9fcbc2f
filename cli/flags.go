package cli

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"regexp"
	"strconv"
	"strings"
)

// platformVariables has the variables that hosting platforms set. Parlor's own come first.
var platformVariables = map[string]string{"addr": "PORT", "redis": "REDIS_URL"}

// parseFlags reads the command line, and then PARLOR_<FLAG> for each flag that
// it leaves out. A stray argument is not quoted, since it might hold a password.
func parseFlags(fs *flag.FlagSet, args []string, stdout io.Writer) error {
	if err := checkValues(fs, args); err != nil {
		return err
	}
	fs.SetOutput(io.Discard)
	err := fs.Parse(args)
	switch {
	case errors.Is(err, flag.ErrHelp):
		printHelp(fs, stdout)
		return err
	case err != nil:
		return fmt.Errorf("%s; %w", strings.ReplaceAll(withoutSecrets(err.Error(), args), " -", " --"), errUsage)
	case fs.NArg() > 0:
		return fmt.Errorf("%s takes only flags, which start with --; %w", fs.Name(), errUsage)
	}
	given := givenFlags(fs)
	if given["data"] { // the command line wins over a Redis that the platform provides
		given["REDIS_URL"] = true
	}
	fs.VisitAll(func(f *flag.Flag) {
		for _, name := range []string{variableOf(fs, f), platformVariables[f.Name]} {
			if value := strings.TrimSpace(os.Getenv(name)); value != "" && !given[f.Name] && !given[name] {
				given[f.Name] = true
				if err == nil {
					err = setFromVariable(f, name, value)
				}
			}
		}
	})
	return err
}

// givenFlags has the flags that the command line names.
func givenFlags(fs *flag.FlagSet) map[string]bool {
	given := map[string]bool{}
	fs.Visit(func(f *flag.Flag) { given[f.Name] = true })
	return given
}

// checkValues keeps a flag whose value is missing from taking the next flag, and perhaps its secret, for one.
func checkValues(fs *flag.FlagSet, args []string) error {
	for i := 1; i < len(args); i++ {
		f := fs.Lookup(strings.TrimLeft(args[i-1], "-"))
		next, _, _ := strings.Cut(args[i], "=")
		if f == nil || f.Name == args[i-1] || !strings.HasPrefix(next, "--") || fs.Lookup(next[2:]) == nil {
			continue
		}
		if _, needsNone := f.Value.(interface{ IsBoolFlag() bool }); !needsNone {
			return fmt.Errorf("--%s has no value before %s; %w", f.Name, next, errUsage)
		}
	}
	return nil
}

// attachedSecret finds the value in an argument like "--admin-token=…", even if the flag is mistyped.
var attachedSecret = regexp.MustCompile(`(?is)(?:secret|token|redis|url)[=:\s]+(.+)`)

// withoutSecrets cleans a message that quotes an argument which was not understood.
func withoutSecrets(message string, args []string) string {
	for _, arg := range args {
		if found := attachedSecret.FindStringSubmatch(arg); found != nil {
			hidden := strings.TrimSuffix(arg, found[1]) + "…"
			message = strings.NewReplacer(strconv.Quote(arg), strconv.Quote(hidden), strings.TrimLeft(arg, "-"), strings.TrimLeft(hidden, "-")).Replace(message)
		}
	}
	return message
}

// benchRate is apart from PARLOR_RATE, which is the server's limit on messages.
const benchRate = "PARLOR_BENCH_RATE"

func variableOf(fs *flag.FlagSet, f *flag.Flag) string {
	if fs.Name() == "bench" && f.Name == "rate" {
		return benchRate
	}
	return "PARLOR_" + strings.ToUpper(strings.ReplaceAll(f.Name, "-", "_"))
}

// unknownVariables gives names and no values, since a value might hold a password.
func unknownVariables(fs *flag.FlagSet) (names []string) {
	known := map[string]bool{"PARLOR_URL": true, benchRate: true} // of other commands
	fs.VisitAll(func(f *flag.Flag) { known[variableOf(fs, f)] = true })
	for _, setting := range os.Environ() {
		if name, _, _ := strings.Cut(setting, "="); strings.HasPrefix(strings.ToUpper(name), "PARLOR_") && !known[name] {
			names = append(names, name)
		}
	}
	return names
}

func setFromVariable(f *flag.Flag, name, value string) error {
	if err := f.Value.Set(value); err != nil {
		return fmt.Errorf("invalid value %q for %s: %w; %w", value, name, err, errUsage)
	}
	return nil
}

func printHelp(fs *flag.FlagSet, out io.Writer) {
	fmt.Fprint(out, overview())
	fmt.Fprintf(out, "\nFlags of %s, each also read from PARLOR_<FLAG>:\n", fs.Name())
	fs.VisitAll(func(f *flag.Flag) {
		value, usage := flag.UnquoteUsage(f)
		if f.DefValue != "" && f.DefValue != "false" {
			usage, _, _ = strings.Cut(usage, " (default ")
			usage += " (default " + f.DefValue + ")"
		}
		fmt.Fprintf(out, "  --%s\n        %s\n", strings.TrimSpace(f.Name+" "+value), usage)
	})
}
