package cli

import (
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/parlor/parlor/hub"
)

// errHelped ends a command line that asked for help, which has been printed.
var errHelped = errors.New("help has been printed")

// typed is the source of a flag that is on the command line.
const typed = "the command line"

// flagSet is a command line that has been read.
type flagSet struct {
	parsed *kong.Context
	// sources has, by a flag's name, typed or the variable that set the flag. It lacks a flag that has its default.
	sources map[string]string
}

// parse reads the arguments into line, and then the variables of the flags that they leave out. It applies both to cfg.
func parse(line *commandLine, cfg *hub.Config, args []string, stdout io.Writer) (*flagSet, error) {
	fillDefaults(cfg)
	f, helped := &flagSet{sources: map[string]string{}}, false
	parser := kong.Must(line, slices.Concat(valueMappers(), helpOptions(cfg), []kong.Option{
		kong.Name(program), kong.Writers(stdout, stdout), kong.Exit(func(int) { helped = true }), kong.Resolvers(kong.ResolverFunc(f.fromVariable)),
	})...)
	args = respell(args, parser.Model.Node)
	var err error
	f.parsed, err = parser.Parse(args)
	if helped {
		return nil, errHelped
	}
	if wrong, ok := errors.AsType[*kong.ParseError](err); ok {
		return nil, fmt.Errorf("%s; %w", explain(wrong, args), errUsage)
	}
	for _, step := range f.parsed.Path {
		if step.Flag == nil {
			continue
		}
		if !step.Resolved {
			f.sources[step.Flag.Name] = typed
		}
		if field, ok := configField(cfg, step.Flag.Value); ok {
			field.Set(step.Flag.Target.Convert(field.Type()))
		}
	}
	return f, nil
}

// respell takes the other usual spellings: "help verify", "--version", "admin" alone for its help, and Go's "-addr".
func respell(args []string, root *kong.Node) []string {
	args = slices.Clone(args)
	flags := allFlags(root)
	for i, arg := range args {
		name, _, _ := strings.Cut(arg, "=")
		if slices.ContainsFunc(flags, func(f *kong.Flag) bool { return name == "-"+f.Name }) {
			args[i] = "-" + arg
		}
	}
	switch {
	case len(args) == 0:
	case args[0] == "help":
		return append(args[1:], "--help")
	case strings.TrimLeft(args[0], "-") == "version":
		args[0] = "version"
	case slices.Equal(args, []string{"admin"}):
		return append(args, "--help")
	}
	return args
}

func allFlags(command *kong.Node) []*kong.Flag {
	flags := slices.Clone(command.Flags)
	for _, child := range command.Children {
		flags = append(flags, allFlags(child)...)
	}
	return flags
}

// configField gives the field of cfg that a flag's tag names, such as "JWT.Secret".
func configField(cfg *hub.Config, flag *kong.Value) (field reflect.Value, ok bool) {
	if !flag.Tag.Has("config") {
		return field, false
	}
	field = reflect.ValueOf(cfg).Elem()
	for name := range strings.SplitSeq(flag.Tag.Get("config"), ".") {
		field = field.FieldByName(name)
	}
	return field, true
}

// blame names the flag behind the field of a [hub.ConfigError]. It leaves any other error as it is.
func (f *flagSet) blame(err error) error {
	wrong, ok := errors.AsType[*hub.ConfigError](err)
	if !ok {
		return err
	}
	for _, flag := range f.parsed.Flags() {
		if flag.Tag.Get("config") == wrong.Field || strings.EqualFold(flag.Name, wrong.Field) {
			return blame(wrong.Err, "--"+flag.Name)
		}
	}
	return err
}

func blame(err error, flag string) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%w (change %s)", err, flag)
}
