package record

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/parlor/parlor/internal/protocol"
)

// generic gives a value as encoding/json decodes it, so that spelling and key order don't matter.
func generic(value any) (decoded any) {
	_ = json.Unmarshal(protocol.Encode(value), &decoded)
	return decoded
}

// differIfStated is for what a game may have come to tell since the record was made.
func differIfStated(path string, stated, replayed any) error {
	if reflect.ValueOf(stated).IsZero() {
		return nil
	}
	return differ(path, generic(stated), generic(replayed))
}

// differ names the first field in which a record departs from its replay.
func differ(path string, stated, replayed any) error {
	if reflect.DeepEqual(stated, replayed) {
		return nil
	}
	var inner error
	switch want := replayed.(type) {
	case map[string]any:
		if got, ok := stated.(map[string]any); ok {
			for _, key := range slices.Sorted(maps.Keys(want)) {
				inner = cmp.Or(inner, differ(path+"."+key, got[key], want[key]))
			}
		}
	case []any:
		if got, ok := stated.([]any); ok && len(got) == len(want) {
			for i := range want {
				inner = cmp.Or(inner, differ(fmt.Sprintf("%s[%d]", path, i), got[i], want[i]))
			}
		}
	}
	return cmp.Or(inner, fmt.Errorf("%s is %.200s, but the replay gives %.200s", path, protocol.Encode(stated), protocol.Encode(replayed)))
}
