// Package logs makes the server's log readable, and keeps clients from flooding it.
package logs

import (
	"bytes"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/mattn/go-isatty"
	"github.com/rs/zerolog"
)

// Console writes a log for people to read, in colour on a terminal. A field named
// "stack" follows its line as lines of its own.
func Console(out io.Writer) io.Writer {
	return zerolog.ConsoleWriter{
		Out: out, NoColor: !IsTerminal(out), TimeFormat: time.TimeOnly,
		FieldsExclude: []string{zerolog.ErrorStackFieldName}, FormatExtra: writeStack,
	}
}

func writeStack(fields map[string]any, line *bytes.Buffer) error {
	stack, _ := fields[zerolog.ErrorStackFieldName].(string)
	for frame := range strings.Lines(stack) {
		line.WriteString("\n    " + strings.TrimSuffix(frame, "\n"))
	}
	return nil
}

// IsTerminal reports whether a person is reading out as it is written.
func IsTerminal(out io.Writer) bool {
	file, ok := out.(*os.File)
	return ok && isatty.IsTerminal(file.Fd())
}

// Default is the log of a program that gives none: errors alone, on standard error.
func Default() zerolog.Logger {
	return zerolog.New(Console(os.Stderr)).Level(zerolog.ErrorLevel).With().Timestamp().Logger()
}

// Sampled is for lines that clients can cause as often as they like.
func Sampled(log zerolog.Logger) zerolog.Logger {
	return log.Sample(&zerolog.BurstSampler{Burst: 20, Period: 10 * time.Second})
}

// Once logs each topic one time only. Topics are kept for good, so none may
// hold a client's text. It is safe for concurrent use.
type Once struct {
	Log    zerolog.Logger
	logged sync.Map
}

// Warn starts a warning, or gives nil, which zerolog ignores, if this topic has been logged.
func (o *Once) Warn(topic string) *zerolog.Event { return o.start(zerolog.WarnLevel, topic) }

// Error is Warn for what even the default log must show.
func (o *Once) Error(topic string) *zerolog.Event { return o.start(zerolog.ErrorLevel, topic) }

func (o *Once) start(level zerolog.Level, topic string) *zerolog.Event {
	if _, logged := o.logged.LoadOrStore(topic, true); logged {
		return nil
	}
	return o.Log.WithLevel(level) //nolint:zerologlint // the caller sends it
}

// Clip shortens a client's text for the log.
func Clip(text string) string { return text[:min(len(text), 100)] }
