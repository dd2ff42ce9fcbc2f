package cli

import (
	"cmp"
	"errors"
	"math"
	"net"
	"net/netip"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/alecthomas/kong"
)

// value is the type of a flag that is followed by a value. Its errors never quote the value, which may be a misplaced secret.
type value interface{ Set(text string) error }

func valueMappers() (options []kong.Option) {
	kinds := []value{
		new(text), new(secret), new(address), new(domain), new(directory), new(list), new(chatMode), new(limit), new(duration), new(hours),
	}
	for _, kind := range kinds {
		options = append(options, kong.TypeMapper(reflect.TypeOf(kind).Elem(), kong.MapperFunc(decodeValue)))
	}
	return options
}

// decodeValue takes a value that starts with one hyphen, as a secret may. Kong would refuse such a value, and quote it.
func decodeValue(ctx *kong.DecodeContext, target reflect.Value) error {
	token := ctx.Scan.Pop()
	if token.IsEOL() || token.Type == kong.UntypedToken && strings.HasPrefix(token.String(), "--") {
		return errors.New("it has no value")
	}
	return target.Addr().Interface().(value).Set(token.String())
}

// text is a flag that takes anything.
type text string

func (t *text) Set(given string) error {
	*t = text(given)
	return nil
}

// address is where to listen. It takes a bare port or a URL too.
type address string

func (a *address) Set(text string) error {
	text = strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(text), "http://"), "/")
	_, port, err := net.SplitHostPort(address(text).on(""))
	if _, errPort := strconv.ParseUint(port, 10, 16); err != nil || errPort != nil {
		return errors.New("write a port like 8080, or a host and port like 127.0.0.1:8080")
	}
	*a = address(text)
	return nil
}

// on gives a bare port a host.
func (a address) on(host string) string {
	if _, err := strconv.Atoi(string(a)); err == nil {
		return net.JoinHostPort(host, string(a))
	}
	return string(a)
}

// keepLocal puts a bare port on loopback, and refuses an address that other machines could reach.
func (a *address) keepLocal() error {
	*a = address(a.on("127.0.0.1"))
	host, port, _ := net.SplitHostPort(string(*a))
	if ip, _ := netip.ParseAddr(host); *a == "" || ip.IsLoopback() || strings.EqualFold(host, "localhost") {
		return nil
	}
	return errors.New("--dev shows hidden cards and stacks, so it listens only on loopback; write 127.0.0.1:" + port)
}

// list is a flag that may repeat, or hold several values between commas.
type list []string

func (l list) String() string { return strings.Join(l, ",") }

func (l *list) Set(text string) error {
	*l = append(*l, strings.Fields(strings.ReplaceAll(text, ",", " "))...)
	return nil
}

// secret is a flag whose value is never shown, even as a default.
type secret string

func (secret) String() string { return "" }

// Set keeps a value that is all spaces, so that it is refused rather than taken for none.
func (s *secret) Set(text string) error {
	*s = secret(cmp.Or(strings.TrimSpace(text), text))
	return nil
}

// toggle is a flag that needs no value. It takes the words that people put in a variable.
type toggle bool

func (*toggle) IsBool() bool { return true }

func (t *toggle) Decode(ctx *kong.DecodeContext) error {
	text := "true"
	if ctx.Scan.Peek().Type == kong.FlagValueToken {
		text = ctx.Scan.Pop().String()
	}
	on, err := parseToggle(text)
	*t = toggle(on)
	return err
}

func parseToggle(text string) (on bool, err error) {
	switch strings.ToLower(strings.TrimSpace(text)) {
	case "true", "1", "yes", "on":
		return true, nil
	case "false", "0", "no", "off":
		return false, nil
	}
	return false, errors.New("write true or false")
}

// chatMode is hub.Config.Chat.
type chatMode string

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

func (l limit) String() string { return strconv.Itoa(max(0, int(l))) }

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

func (d duration) String() string { return time.Duration(d).String() }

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

// hours is the length of a ban.
type hours float64

func (h *hours) Set(text string) error {
	n, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil || math.IsNaN(n) || n <= 0 || n > 1e6 {
		return errors.New("write a number above 0, like 24 or 0.5")
	}
	*h = hours(n)
	return nil
}
