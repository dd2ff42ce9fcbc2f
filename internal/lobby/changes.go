package lobby

import (
	"encoding/json"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/parlor/parlor/internal/protocol"
)

// changes has the fields of a lobby that differ. In a list, an entry that was there before is given as its old position.
func changes(before, after []byte) []byte {
	changed := map[string]any{}
	for name, value := range gjson.ParseBytes(after).ForEach {
		old := gjson.GetBytes(before, name.Str)
		switch {
		case old.Raw == value.Raw:
		case value.IsArray():
			changed[name.Str] = abridge(old.Array(), value.Array())
		default:
			changed[name.Str] = json.RawMessage(value.Raw)
		}
	}
	return protocol.Encode(map[string]any{"type": "lobby_changes", "changes": changed})
}

func abridge(before, after []gjson.Result) []any {
	entries := make([]any, len(after))
	for i, entry := range after {
		entries[i] = json.RawMessage(entry.Raw)
		if was := slices.IndexFunc(before, func(old gjson.Result) bool { return old.Raw == entry.Raw }); was >= 0 {
			entries[i] = was
		}
	}
	return entries
}
