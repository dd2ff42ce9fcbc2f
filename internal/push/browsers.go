package push

import (
	"slices"
	"time"

	"github.com/parlor/parlor/internal/documents"
	"github.com/parlor/parlor/internal/store"
)

const (
	// maxBrowsers is how many subscriptions a player has. One more takes the place of the oldest.
	maxBrowsers = 10
	// subscriptionLife counts from when a page last sent the subscription.
	subscriptionLife = 180 * 24 * time.Hour
)

var (
	browserKeeping = keeping{life: subscriptionLife}
	// A list outlasts the browsers on it, so that an erasure finds them.
	listKeeping = keeping{life: subscriptionLife + time.Hour}
)

// browser is a subscription as it is stored. It has one document, whoever plays there, so it is never two players' at once.
type browser struct {
	*Subscription
	Player string `json:"player,omitempty"`
	// Proof is for [Config.Admits].
	Proof string `json:"proof,omitempty"`
	At    int64  `json:"at,omitempty"`
}

func (b browser) key() string { return "subscription:" + documents.Alias(b.Endpoint) }

// browserList has the keys of a player's browsers, oldest first. Some may have expired, or passed to another player.
type browserList struct {
	Keys []string `json:"keys,omitempty"`
}

func listKey(alias string) string { return "subscriber:" + alias }

// browsers keeps the players' subscriptions.
type browsers struct{ store store.Store }

// subscribed gives the aliases of those of these players who may have a subscription, in one read.
func (bs browsers) subscribed(players []string) (aliases []string, err error) {
	keys := make([]string, len(players))
	for i, player := range players {
		keys[i] = listKey(documents.Alias(player))
	}
	lists, err := bs.store.Get(keys...)
	for i, list := range lists {
		if len(list) > 0 {
			aliases = append(aliases, documents.Alias(players[i]))
		}
	}
	return aliases, err
}

func (bs browsers) of(player string) ([]browser, error) { return bs.ofAlias(documents.Alias(player)) }

func (bs browsers) ofAlias(alias string) (own []browser, err error) {
	own, _, err = bs.read(alias)
	return own, err
}

// read gives a player's browsers, and the keys on their list that are theirs no longer.
func (bs browsers) read(alias string) (own []browser, lost []string, err error) {
	stored, err := bs.store.Get(listKey(alias))
	if err != nil || len(stored[0]) == 0 {
		return nil, nil, err
	}
	keys := decode[browserList](stored[0]).Keys
	stored, err = bs.store.Get(keys...)
	if err != nil {
		return nil, nil, err
	}
	for i, data := range stored {
		if b := decode[browser](data); b.Subscription != nil && documents.Alias(b.Player) == alias {
			own = append(own, b)
		} else {
			lost = append(lost, keys[i])
		}
	}
	return own, lost, nil
}

// add lists a browser before it stores it, so that no crash leaves one that an erasure cannot find.
func (bs browsers) add(player, proof string, s Subscription, allow func() error) error {
	added, alias := browser{&s, player, proof, bs.store.Now()}, documents.Alias(player)
	own, lost, err := bs.read(alias)
	if err == nil && !slices.ContainsFunc(own, func(b browser) bool { return b.Endpoint == s.Endpoint }) {
		err = allow()
	}
	if err != nil {
		return err
	}
	list, err := update(bs.store, listKey(alias), listKeeping, func(list *browserList) bool {
		list.Keys = slices.DeleteFunc(list.Keys, func(key string) bool { return key == added.key() })
		if len(list.Keys) >= maxBrowsers { // sooner, a key that seems lost could be one that another request is just adding
			list.Keys = slices.DeleteFunc(list.Keys, func(key string) bool { return slices.Contains(lost, key) })
		}
		list.Keys = append(list.Keys, added.key())
		return true
	})
	if err != nil {
		return err
	}
	_, err = update(bs.store, added.key(), browserKeeping, func(b *browser) bool {
		*b = added
		return true
	})
	if err != nil {
		return err
	}
	return bs.remove(player, list.Keys[:max(0, len(list.Keys)-maxBrowsers)])
}

// drop deletes those of a player's subscriptions that are chosen.
func (bs browsers) drop(player string, chosen func(browser) bool) error {
	own, keys, err := bs.read(documents.Alias(player))
	if err != nil {
		return err
	}
	for _, b := range own {
		if chosen(b) {
			keys = append(keys, b.key())
		}
	}
	return bs.remove(player, keys)
}

// remove takes browsers off a player's list, after it has deleted those that are still theirs.
func (bs browsers) remove(player string, keys []string) error {
	if len(keys) == 0 {
		return nil
	}
	for _, key := range keys {
		_, err := update(bs.store, key, browserKeeping, func(b *browser) bool {
			theirs := b.Player == player
			*b = browser{}
			return theirs
		})
		if err != nil {
			return err
		}
	}
	_, err := update(bs.store, listKey(documents.Alias(player)), listKeeping, func(list *browserList) bool {
		list.Keys = slices.DeleteFunc(list.Keys, func(key string) bool { return slices.Contains(keys, key) })
		return true
	})
	return err
}
