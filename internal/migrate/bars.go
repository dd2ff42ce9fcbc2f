package migrate

import (
	"strings"

	"github.com/tidwall/gjson"

	"github.com/parlor/parlor/internal/protocol"
)

// withoutJunkBars takes the bars of impossible ids out of a stored entry that holds a whole room or tournament.
// Format 1 let a host fill an entry with 6 MB of them, and a node could not hold many such journals at once.
func withoutJunkBars(entry string) (lean string, changed bool) {
	event := max(0, strings.IndexByte(entry, '{')) // which follows the entry's id, time and seq
	for _, path := range []string{"table.barred", "whole.barred"} {
		barred := gjson.Get(entry[event:], path)
		var ids []string
		for _, id := range barred.Array() {
			ids = append(ids, id.Str)
		}
		if possible := protocol.PossibleIDs(ids); len(possible) < len(ids) {
			start := event + barred.Index
			return entry[:start] + string(protocol.Encode(possible)) + entry[start+len(barred.Raw):], true
		}
	}
	return entry, false
}
