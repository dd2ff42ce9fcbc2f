package certificates

import (
	"context"
	"crypto/sha256"
	"fmt"
	"time"

	"golang.org/x/crypto/acme/autocert"

	"github.com/parlor/parlor/internal/store"
)

// turnLife is how long a node that dies while it orders a certificate keeps the others waiting.
const turnLife = time.Minute

// cache keeps the account's key, the certificate and the answers to challenges in the store, where every node finds them.
type cache struct {
	store store.Documents
	// scope keeps authorities apart, so that a certificate from a trial is not served for good.
	scope string
}

// key hashes the name, part of which a visitor can choose.
func (c cache) key(name string) string {
	return fmt.Sprintf("certificate:%x", sha256.Sum256([]byte(c.scope+" "+name)))
}

func (c cache) Get(_ context.Context, name string) ([]byte, error) {
	stored, err := c.store.Get(c.key(name))
	if err != nil {
		return nil, err
	}
	if len(stored[0]) == 0 {
		return nil, autocert.ErrCacheMiss
	}
	return stored[0], nil
}

func (c cache) Put(_ context.Context, name string, data []byte) error {
	return c.write(store.Document{Key: c.key(name), Data: data, Overwrite: true})
}

func (c cache) Delete(ctx context.Context, name string) error { return c.Put(ctx, name, nil) }

// takeTurn gives [store.ErrChanged] while another node has the turn to order.
func (c cache) takeTurn() error {
	return c.write(store.Document{Key: c.key("turn"), Data: []byte("taken"), Life: turnLife})
}

// endTurn may fail, since a turn also ends by itself.
func (c cache) endTurn() { _ = c.write(store.Document{Key: c.key("turn"), Overwrite: true}) }

func (c cache) write(document store.Document) error {
	return c.store.Write(store.Batch{Documents: []store.Document{document}})
}
