package webhooks

import (
	"encoding/json"

	"github.com/tidwall/gjson"

	"github.com/parlor/parlor/internal/store"
)

// Waiting gives all that is stored of an event that has yet to be delivered, but for its job, and
// the players whom the event names. For any other document the batch is empty. It is for a migration.
func Waiting(key string, document []byte) (batch store.Batch, named []string) {
	var e storedEvent
	if json.Unmarshal(document, &e) != nil || e.Body == nil {
		return batch, nil
	}
	for _, id := range gjson.GetBytes(e.Body, "data.seats.#.id").Array() {
		named = append(named, id.Str)
	}
	batch.Documents = []store.Document{{Key: key, Data: document, Overwrite: true, Life: waitingLife}}
	batch.Add, batch.Lazy = namedLines(key, e.Body), true
	return batch, named
}
