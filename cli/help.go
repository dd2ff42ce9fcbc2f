package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/parlor/parlor/hub"
)

func helpOptions(cfg *hub.Config) []kong.Option {
	return []kong.Option{
		kong.Description(program + " serves turn-based games that people play live in their browsers. Each flag is also read from PARLOR_<FLAG>."),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, NoExpandSubcommands: true}),
		kong.ValueFormatter(func(value *kong.Value) string { return describe(value, cfg) }),
		kong.Help(printHelp),
	}
}

// printHelp follows the list of commands with the flags of serve, which needs no naming.
func printHelp(options kong.HelpOptions, ctx *kong.Context) error {
	if err := kong.DefaultHelpPrinter(options, ctx); err != nil || ctx.Selected() != nil {
		return err
	}
	serve, err := kong.Trace(ctx.Kong, []string{"serve"})
	if err != nil {
		return err
	}
	fmt.Fprintln(ctx.Stdout)
	return kong.DefaultHelpPrinter(options, serve)
}

// describe gives a flag's help with its default, which may be the program's own.
func describe(value *kong.Value, cfg *hub.Config) string {
	shown := value.Default
	if field, ok := configField(cfg, value); ok && !field.IsZero() {
		shown = fmt.Sprint(field.Convert(value.Target.Type()))
	}
	help := value.Help
	if shown != "" {
		help, _, _ = strings.Cut(help, " (default ")
		help += " (default " + shown + ")"
	}
	if value.Tag.Has("variable") {
		help += " [" + cmp.Or(strings.Join(variablesOf(value), ", "), "no variable") + "]"
	}
	return help
}

// explain says what is wrong with a command line. An argument that was not understood might be a secret, so no more than its name is quoted.
func explain(wrong *kong.ParseError, args []string) string {
	ctx := wrong.Context
	command := cmp.Or(ctx.Selected(), ctx.Model.Node)
	unread := ctx.Path[len(ctx.Path)-1].Remainder()
	switch {
	case ctx.Error == nil && isComplete(command):
		return wrong.Error()
	case ctx.Error == nil:
		return takes(command)
	case strings.HasPrefix(unread[0], "-") && strings.Trim(unread[0], "-") != "":
		flag, _, _ := strings.Cut(unread[0], "=")
		message := strings.Replace(wrong.Error(), flag, nameOnly(flag), 1)
		if len(unread) > 1 && strings.HasPrefix(unread[1], "-") { // a number's error quotes a flag that stands in its place
			message = strings.ReplaceAll(message, strconv.Quote(unread[1]), strconv.Quote(nameOnly(unread[1])))
		}
		return message
	case len(unread) == len(args):
		return fmt.Sprintf("there is no command %q", nameOnly(unread[0]))
	}
	return takes(command)
}

// isComplete reports whether a command has the words that it needs.
func isComplete(command *kong.Node) bool {
	return len(command.Children) == 0 && !slices.ContainsFunc(command.Positional, func(word *kong.Positional) bool { return !word.Active })
}

// takes says which words may follow a command.
func takes(command *kong.Node) string {
	var names []string
	for _, child := range command.Children {
		names = append(names, child.Name)
	}
	switch {
	case len(names) > 0:
		return fmt.Sprintf("the commands of %s are %s", command.Name, strings.Join(names, ", "))
	case len(command.Positional) > 0:
		return command.Path() + " takes " + command.Positional[0].Help
	}
	return command.Path() + " takes only flags, which start with --"
}

// nameOnly cuts off anything in an argument that looks like a value.
func nameOnly(arg string) string {
	if end := strings.IndexAny(arg, "=: \t\r\n"); end >= 0 {
		return arg[:end+1] + "…"
	}
	return arg
}
