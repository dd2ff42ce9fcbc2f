//go:build integration

package integration

import (
	"net/http"
	"strings"
	"testing"

	"github.com/parlor/parlor/hub"
	"github.com/parlor/parlor/internal/testbed"
)

// printedCards runs a command that prints a table of ids, keys and names.
func printedCards(t *testing.T, node *testbed.Node, args ...string) (cards []hub.Card) {
	t.Helper()
	_, rows, _ := strings.Cut(administer(t, node.URL, 0, args...), "\n")
	for row := range strings.Lines(rows) {
		cells := strings.Fields(row)
		cards = append(cards, hub.Card{ID: cells[0], Key: cells[1], Name: strings.Join(cells[2:], " ")})
	}
	return cards
}

func withKey(t *testing.T, node *testbed.Node, key string) *testbed.Client {
	t.Helper()
	return node.Dial(t).Greet(testbed.Fields{"auth": key})
}

func wantKeyRefused(t *testing.T, node *testbed.Node, key string) {
	t.Helper()
	node.Dial(t).Insist("hello", testbed.Fields{"auth": key}).WantError("bad_auth")
}

func TestMembersOutlastAKill(t *testing.T) {
	onEachStorage(t, func(t *testing.T, s storage) {
		node := testbed.StartNode(t, append(s.flags, "--admin-token", clubToken)...)
		cards := printedCards(t, node, "add-members", "Lovelace, Ada", "Lin")
		ada, lin, guest := cards[0], cards[1], node.Hello(t, "Guest")
		wantEqual(t, "her name", ada.Name, "Lovelace, Ada")
		kim := printedCards(t, node, "make-member", guest.ID, "Kim", "K.")[0]
		administer(t, node.URL, 0, "rename-member", ada.ID, "Ada", "L.")
		key := strings.TrimSpace(administer(t, node.URL, 0, "new-key", ada.ID))
		administer(t, node.URL, 0, "remove-member", lin.ID)
		for _, command := range [][]string{{"new-key", lin.ID}, {"rename-member", lin.ID, "Eve"}, {"remove-member", "Lin"}} {
			wantText(t, administer(t, node.URL, 1, command...), "no member has that id")
		}
		wantText(t, administer(t, node.URL, 1, "add-members", "Eve", " "), "names[1]")
		wantText(t, administer(t, node.URL, 1, "make-member", kim.ID, "Kim"), "a member already")

		node.Restart()

		wantText(t, administer(t, node.URL, 0, "members"), "NAME\n"+ada.ID+"  Ada L.\n"+guest.ID+"  Kim K.\n")
		wantEqual(t, "her id", withKey(t, node, key).ID, ada.ID)
		wantEqual(t, "the former guest's id", withKey(t, node, kim.Key).ID, guest.ID)
		wantKeyRefused(t, node, ada.Key)
		wantKeyRefused(t, node, lin.Key)
		node.Dial(t).Send("hello", testbed.Fields{"name": "Guest", "token": guest.Token}).WantError("bad_auth")
	})
}

func TestANodeThatMissedMessagesFollowsTheMembers(t *testing.T) {
	t.Parallel()
	redis := testbed.StartRedis(t)
	network := testbed.StartRelay(t, redis.Addr)
	near := testbed.StartNode(t, "--redis", redis.URL(), "--admin-token", clubToken, "--no-guests")
	far := testbed.StartNode(t, "--redis", "redis://"+network.Addr)
	cards := printedCards(t, near, "add-members", "Ada", "Lin")
	ada, lin := withKey(t, far, cards[0].Key), withKey(t, far, cards[1].Key)

	network.SilenceSubscriptions()
	kim := printedCards(t, near, "add-members", "Kim")[0]
	wantEqual(t, "the status with a new key", far.With("Authorization", "Bearer "+kim.Key).Status("/api/me/matches"), http.StatusOK)
	administer(t, near.URL, 0, "new-key", ada.ID)
	administer(t, near.URL, 0, "rename-member", lin.ID, "Lin Y.")

	wantEqual(t, "the close code", ada.CloseCode(), 1008)
	lin.Gets("player", "player.name", `"Lin Y."`)
	wantKeyRefused(t, far, cards[0].Key)
}

func TestMembersAreCopiedIntoARedisThatIsInUse(t *testing.T) {
	t.Parallel()
	dir, redis := t.TempDir(), testbed.StartRedis(t)
	old, next := testbed.StartNode(t, "--data", dir, "--admin-token", clubToken), testbed.StartNode(t, "--redis", redis.URL())
	cards := printedCards(t, old, "add-members", "Ada", "Lin")
	administer(t, old.URL, 0, "remove-member", cards[1].ID)
	wantEqual(t, "the exit code", old.Stop(), 0)

	runCopy(t, dir, redis.URL(), 0)

	wantEqual(t, "her id", withKey(t, next, cards[0].Key).ID, cards[0].ID)
	wantKeyRefused(t, next, cards[1].Key)
}
