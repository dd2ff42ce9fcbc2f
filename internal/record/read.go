package record

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/engine"
)

// ErrUnreadable means that a record could not be checked, as opposed to being false.
var ErrUnreadable = errors.New("cannot read the record")

func readRecord(data []byte, catalog []*games.Game) (*Record, *engine.Game, error) {
	r := &Record{}
	if err := r.decode(data); err != nil {
		return nil, nil, fmt.Errorf("%w: %w", ErrUnreadable, err)
	}
	if r.Sealed && r.Seed == (Seed{}) {
		return nil, nil, sealedError{r}
	}
	game := engine.Find(catalog, r.Game)
	if game == nil {
		return nil, nil, fmt.Errorf("%w: the game %.40q is not one that this program has", ErrUnreadable, r.Game)
	}
	if game.AtVersion(r.Rules) == nil {
		return nil, nil, fmt.Errorf("%w: it has version %d of the rules of %s, and this program has version %d",
			ErrUnreadable, r.Rules, r.Game, game.Info().Version)
	}
	return r, game, nil
}

func (r *Record) decode(data []byte) error {
	var head struct{ Format float64 }
	err := json.Unmarshal(data, &head)
	syntax, malformed := errors.AsType[*json.SyntaxError](err)
	switch {
	case strings.TrimSpace(string(data)) == "":
		return errors.New("it is empty")
	case malformed && isCutOff(data):
		return fmt.Errorf("it is cut off after %d bytes", len(data))
	case malformed:
		return fmt.Errorf("it is not JSON: %w, at byte %d", err, syntax.Offset)
	case err != nil || head.Format < 1:
		return errors.New("it is JSON, but not a match's record: it has no field format that is a number")
	case head.Format > newestRecord:
		return fmt.Errorf("it has format %v, newer than the %d that this program reads", head.Format, newestRecord)
	}
	err = json.Unmarshal(data, r)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("its field %s cannot be a JSON %s", wrong.Field, wrong.Value)
	}
	return err
}

// isCutOff reports whether data is the beginning of a JSON value.
func isCutOff(data []byte) bool {
	var value json.RawMessage
	return errors.Is(json.NewDecoder(bytes.NewReader(data)).Decode(&value), io.ErrUnexpectedEOF)
}
