package engine

import (
	"crypto/sha256"
	"sync"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/sheet"
)

const (
	// MaxText is the most bytes that the typed texts of one match may have together.
	MaxText = 64 << 10
	// maxAccepted is how many texts of one game are remembered.
	maxAccepted = 4096
)

// ErrLongText refuses more than [MaxText].
var ErrLongText = protocol.BadOptions.Errorf("this text is longer than %d KB; take a part of it at a time", MaxText>>10)

// readTexts has the game read each typed text, and makes a blank one empty.
// If there are no previews to fill in, it skips the texts that the game has accepted before.
func (g *Game) readTexts(options games.Options, previews map[string]games.Preview) error {
	room := MaxText
	for _, option := range g.info.Options {
		text, _ := options[option.Name].(string)
		if option.Kind != games.Lines || text == "" {
			continue
		}
		if room -= len(text); room < 0 {
			return &OptionError{Option: option.Name, Cause: ErrLongText}
		}
		key := textKey{option.Name, sha256.Sum256([]byte(text))}
		if previews == nil && g.accepted.has(key) {
			continue
		}
		if games.CleanText(text) == "" {
			options[option.Name] = ""
			continue
		}
		if err := sheet.Check(text); err != nil {
			return &OptionError{Option: option.Name, Cause: err}
		}
		switch preview, err := option.Read(text); {
		case err != nil:
			return &OptionError{Option: option.Name, Game: g.info.ID, Cause: err}
		case previews == nil:
			g.accepted.add(key)
		default:
			previews[option.Name] = preview
		}
	}
	return nil
}

type textKey struct {
	option string
	sum    [sha256.Size]byte
}

// acceptedTexts spares a game the reading of a long text at each ready, when a room checks its options again.
type acceptedTexts struct {
	mu   sync.Mutex
	keys map[textKey]bool
}

func (a *acceptedTexts) has(key textKey) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.keys[key]
}

func (a *acceptedTexts) add(key textKey) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.keys == nil || len(a.keys) == maxAccepted {
		a.keys = map[textKey]bool{}
	}
	a.keys[key] = true
}
