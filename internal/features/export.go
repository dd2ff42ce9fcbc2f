package features

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
)

// Export is a player's file while it is being written: one JSON object, to which each feature adds fields of its own.
type Export struct {
	// Player is the id of the player whose data it has.
	Player string

	out *bufio.Writer // which keeps its first error
}

// Export writes all that the features keep of a player. After an error, what has been written is not a whole JSON object.
func (l *List) Export(ctx context.Context, player string, w io.Writer) error {
	file := &Export{Player: player, out: bufio.NewWriterSize(w, 32<<10)}
	if err := file.write("{\n\"id\": ", player); err != nil {
		return err
	}
	for _, feature := range l.all {
		if err := feature.Export(ctx, file); err != nil {
			return err
		}
	}
	_, _ = file.out.WriteString("\n}\n")
	return file.out.Flush()
}

// Field adds a field with one value.
func (e *Export) Field(name string, value any) error { return e.write(",\n\""+name+"\": ", value) }

// List adds a field whose items are written as fill adds them, so that a long list is never in memory.
func (e *Export) List(name string, fill func(add func(item any) error) error) error {
	_, _ = e.out.WriteString(",\n\"" + name + "\": [")
	separator := "\n"
	err := fill(func(item any) error {
		before := separator
		separator = ",\n"
		return e.write(before, item)
	})
	if err != nil {
		return err
	}
	return e.out.WriteByte(']')
}

func (e *Export) write(before string, value any) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	_, _ = e.out.WriteString(before)
	_, err = e.out.Write(data)
	return err
}
