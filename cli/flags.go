package cli

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"math"
	"net"
	"os"
	"strconv"
	"strings"
	"time"
)

// platformVariables has the variables that hosting platforms set. Parlor's own come first.
var platformVariables = map[string]string{"addr": "PORT", "redis": "REDIS_URL"}

// parseFlags reads the command line, and then PARLOR_<FLAG> for each flag that
// it leaves out. A stray argument is not quoted, since it might hold a password.
func parseFlags(fs *flag.FlagSet, args []string, stdout io.Writer) error {
	fs.SetOutput(io.Discard)
	err := fs.Parse(args)
	switch {
	case errors.Is(err, flag.ErrHelp):
		printHelp(fs, stdout)
		return err
	case err != nil:
		return fmt.Errorf("%s; %w", strings.NewReplacer(" -", " --").Replace(err.Error()), errUsage)
	case fs.NArg() > 0:
		return fmt.Errorf("%s takes only flags, which start with --; %w", fs.Name(), errUsage)
	}
	given := map[string]bool{}
	fs.Visit(func(f *flag.Flag) { given[f.Name] = true })
	if given["data"] { // the command line wins over a Redis that the platform provides
		given["REDIS_URL"] = true
	}
	fs.VisitAll(func(f *flag.Flag) {
		for _, name := range []string{variableOf(f), platformVariables[f.Name]} {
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

func variableOf(f *flag.Flag) string {
	return "PARLOR_" + strings.ToUpper(strings.ReplaceAll(f.Name, "-", "_"))
}

// unknownVariables gives names and no values, since a value might hold a password.
func unknownVariables(fs *flag.FlagSet) (names []string) {
	known := map[string]bool{}
	fs.VisitAll(func(f *flag.Flag) { known[variableOf(f)] = true })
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
	fmt.Fprint(out, overview)
	fmt.Fprintf(out, "\nFlags of %s, each also read from PARLOR_<FLAG>:\n", fs.Name())
	fs.VisitAll(func(f *flag.Flag) {
		value, usage := flag.UnquoteUsage(f)
		if f.DefValue != "" && f.DefValue != "false" {
			usage += " (default " + f.DefValue + ")"
		}
		fmt.Fprintf(out, "  --%s %s\n        %s\n", f.Name, value, usage)
	})
}

// address is where to listen. It takes a bare port or a URL too.
type address string

func (a *address) String() string { return string(*a) }

func (a *address) Set(text string) error {
	text = strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(text), "http://"), "/")
	if _, err := strconv.Atoi(text); err == nil {
		text = ":" + text
	}
	_, port, err := net.SplitHostPort(text)
	if _, errPort := strconv.ParseUint(port, 10, 16); err != nil || errPort != nil {
		return errors.New("write a port like 8080, or a host and port like 127.0.0.1:8080")
	}
	*a = address(text)
	return nil
}

// list is a flag that may repeat, or hold several values between commas.
type list []string

func (l *list) String() string { return strings.Join(*l, ",") }

func (l *list) Set(text string) error {
	*l = append(*l, strings.FieldsFunc(text, func(r rune) bool { return r == ',' || r == ' ' })...)
	return nil
}

// chatMode is hub.Config.Chat.
type chatMode string

func (c *chatMode) String() string { return string(*c) }

func (c *chatMode) Set(text string) error {
	text = strings.ToLower(strings.TrimSpace(text))
	if text != "on" && text != "phrases" && text != "off" {
		return errors.New("write on, phrases or off")
	}
	*c = chatMode(text)
	return nil
}

// limit is a field of hub.Limits. On the command line 0 is no limit.
type limit int

// String is empty for a limit that is left to the hub.
func (l *limit) String() string {
	if *l == 0 {
		return ""
	}
	return strconv.Itoa(max(0, int(*l)))
}

func (l *limit) Set(text string) error {
	n, err := strconv.ParseUint(strings.TrimSpace(text), 10, 30)
	if err != nil {
		return errors.New("write a whole number, or 0 for no limit")
	}
	*l = limit(n)
	if n == 0 {
		*l = -1
	}
	return nil
}

// duration is a length of time, which may be in days.
type duration time.Duration

func (*duration) String() string { return "" }

func (d *duration) Set(text string) error {
	text = strings.ToLower(strings.ReplaceAll(text, " ", ""))
	times := int64(1)
	if days, ok := strings.CutSuffix(text, "d"); ok {
		text, times = days+"h", 24
	}
	parsed, err := time.ParseDuration(text)
	if err != nil || parsed < 0 || int64(parsed) > math.MaxInt64/times {
		return errors.New("write a length of time like 90d or 12h, or 0 to keep everything")
	}
	*d = duration(int64(parsed) * times)
	return nil
}
