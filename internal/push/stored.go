package push

import (
	"encoding/json"
	"time"

	"github.com/parlor/parlor/internal/documents"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
)

// decode gives the zero T for a document that is missing or damaged.
func decode[T any](data []byte) (document T) {
	_ = json.Unmarshal(data, &document)
	return document
}

// update stores what change makes of a document, if it reports a change, again if another writer came first.
// A document that has become empty is deleted. How says how long it lasts, and whether to wait for the disk.
func update[T any](s store.Store, key string, how keeping, change func(*T) bool) (document T, err error) {
	err = documents.Change(s, key, func(old []byte) (store.Batch, error) {
		document = decode[T](old)
		if !change(&document) {
			return store.Batch{}, nil
		}
		data := protocol.Encode(document)
		if string(data) == "{}" {
			data = nil
		}
		return store.Batch{Documents: []store.Document{{Data: data, Life: how.life}}, Lazy: how.lazy}, nil
	})
	return document, err
}

// keeping is how one kind of document is stored.
type keeping struct {
	life time.Duration
	lazy bool
}
