package players

import (
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/tidwall/gjson"
	"golang.org/x/sync/errgroup"
	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
)

// everyone is the index of all who have a profile. A line is an alias and no name, since a
// store may keep a key for long after it is deleted. So a search reads the profiles themselves.
const everyone = "players"

const (
	searchBatch = 1000
	// searchWithin is how long one call of Search goes on reading.
	searchWithin  = 3 * time.Second
	recordsAtOnce = 16
)

// Listing gives the line by which a search finds the profile under a key. Any other key has none.
func Listing(key string) []store.Line {
	if alias, isProfile := strings.CutPrefix(key, ProfileKind); isProfile {
		return []store.Line{{Index: everyone, Text: alias}}
	}
	return nil
}

// Search gives up to most players whose name has a text, by [Fold]. It begins after a place that an earlier
// call gave as next, which is empty at the end. It may give a next with few players or none, if it has read for long.
func (p *Players) Search(text, after string, most int) (found []protocol.Player, next string, err error) {
	text = Fold(text)
	return p.SearchFunc(func(folded string) bool { return strings.Contains(folded, text) }, after, most)
}

// SearchFunc is Search for the players whose folded name passes a test.
func (p *Players) SearchFunc(matches func(folded string) bool, after string, most int) (found []protocol.Player, next string, err error) {
	next = after
	for began := time.Now(); ; {
		aliases, err := p.store.Lines(everyone, store.Range{After: next, Limit: searchBatch})
		if err != nil {
			return nil, "", err
		}
		named, err := p.named(aliases)
		if err != nil {
			return nil, "", err
		}
		for i, player := range named {
			if player.Name != "" && matches(Fold(player.Name)) {
				if len(found) == most {
					found, err = p.withoutErased(found)
					return found, next, err
				}
				found = append(found, player)
			}
			next = aliases[i]
		}
		if len(aliases) < searchBatch {
			next = ""
		}
		if next == "" || time.Since(began) > searchWithin {
			found, err = p.withoutErased(found)
			return found, next, err
		}
	}
}

// LastPlayed gives the end of a player's last match, or 0.
func (p *Players) LastPlayed(player string) (int64, error) { return p.archive.LastEnded(player) }

// named gives the player behind each alias, with no name where there is none. It decodes no more of a profile than that.
func (p *Players) named(aliases []string) ([]protocol.Player, error) {
	keys := make([]string, len(aliases))
	for i, alias := range aliases {
		keys[i] = ProfileKind + alias
	}
	stored, err := p.store.Get(keys...)
	if err != nil {
		return nil, err
	}
	named := make([]protocol.Player, len(keys))
	var reading errgroup.Group
	reading.SetLimit(recordsAtOnce)
	for i, document := range stored {
		player := &named[i]
		player.ID, player.Name = gjson.GetBytes(document, "data.id").Str, gjson.GetBytes(document, "data.name").Str
		if player.ID != "" && player.Name == "" { // as [Players.Stubs] made it
			reading.Go(func() error {
				var known profile
				_, err := p.nameFromLastMatch(&known, player.ID)
				player.Name = known.Name
				return err
			})
		}
	}
	return named, reading.Wait()
}

// withoutErased leaves out those whose erasure is under way.
func (p *Players) withoutErased(found []protocol.Player) ([]protocol.Player, error) {
	ids := make([]string, len(found))
	for i, player := range found {
		ids[i] = player.ID
	}
	marks, err := p.archive.Erasures(ids...)
	if err != nil {
		return nil, err
	}
	for _, mark := range marks {
		known, err := p.profile(mark.Player)
		if err != nil {
			return nil, err
		}
		if known.Erased < mark.At {
			found = slices.DeleteFunc(found, func(player protocol.Player) bool { return player.ID == mark.Player })
		}
	}
	return found, nil
}

// plainLetters has the letters that Unicode does not take for another letter with an accent.
var plainLetters = strings.NewReplacer("ı", "i", "ø", "o", "ł", "l", "đ", "d", "ħ", "h", "æ", "ae", "œ", "oe", "’", "'")

// Fold gives a name without its case, accents and spaces, and without the characters that do not show.
func Fold(name string) string {
	if strings.ContainsFunc(name, func(r rune) bool { return r >= utf8.RuneSelf }) {
		name = plainLetters.Replace(norm.NFKD.String(cases.Fold().String(name)))
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || r >= utf8.RuneSelf && unicode.In(r, unicode.Mn, unicode.Cf) {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}
