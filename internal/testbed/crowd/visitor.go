package crowd

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	"github.com/tidwall/gjson"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/internal/bench"
	"github.com/parlor/parlor/internal/testbed"
	"github.com/parlor/parlor/protocol"
)

// replyLimit is how long a node may take over a reply before it is given up for another.
// A client never leaves a node that answers, so a lost update stalls its table.
const replyLimit = 4 * time.Second

// Roaming configures a client that goes to its home node first, and to the next each time that it connects again.
func Roaming(sites []testbed.Site, home int) client.Config {
	var dials atomic.Int64
	dial := func(ctx context.Context, network, _ string) (net.Conn, error) {
		site := sites[(home+int(dials.Add(1))-1)%len(sites)]
		return new(net.Dialer).DialContext(ctx, network, strings.TrimPrefix(site.URL, "http://"))
	}
	transport := &http.Transport{DialContext: dial, DisableKeepAlives: true}
	return client.Config{URL: sites[0].URL, Patience: replyLimit, HTTPClient: &http.Client{Transport: transport}}
}

// visitor is the [bench.Ledger] of one player or spectator.
type visitor struct {
	table  *table
	token  atomic.Pointer[string]
	latest testbed.State
}

// visit is a [bench.Visit]. Until the visitor is in a room, a failure only makes them start again.
func (tb *table) visit(ctx context.Context, seat *bench.Visitor) error {
	v, sites := &visitor{table: tb}, tb.crowd.config.Sites
	home := tb.intN(len(sites))
	if seat.Seat != bench.Spectator {
		home = tb.homes[seat.Seat]
	}
	script := bench.Script{Config: Roaming(sites, home), Request: tb.pickGame(), Moves: Moves, Between: tb.between, Ledger: v}
	for ; ; time.Sleep(100 * time.Millisecond) {
		err := script.Visit(ctx, seat)
		if err == nil {
			return nil
		}
		refusal, refused := errors.AsType[*protocol.Error](err)
		if v.latest.Room != "" || ctx.Err() != nil || refused && refusal.Code != "unavailable" {
			tb.crowd.ledger.problem("seat %d got no further than %s: %v", seat.Seat, cmp.Or(v.latest.Raw, "the door"), err)
			tb.crowd.cancel()
			return err
		}
	}
}

func parse(message gjson.Result) (testbed.State, error) {
	state := testbed.State{Message: testbed.Message{Type: "state", Raw: message.Raw}}
	err := json.Unmarshal([]byte(message.Raw), &state)
	return state, err
}

func (v *visitor) Heard(message gjson.Result) error {
	switch message.Get("type").Str {
	case "welcome":
		v.token.Store(new(message.Get("token").Str))
	case "state":
		state, err := parse(message)
		if state.Seq < v.latest.Seq {
			return fmt.Errorf("seq fell in %s", state.Raw)
		}
		v.latest = state
		v.table.crowd.ledger.shown(state)
		return err
	}
	return nil
}

func (v *visitor) Sending(message gjson.Result, move string) (accepted func()) {
	ledger, sent := v.table.crowd.ledger, time.Now()
	state, _ := parse(message) // Heard has checked it
	ledger.sent(state, move)
	ledger.plays(*v.token.Load(), state.Match)
	return func() {
		ledger.accepted(state, move)
		v.table.moved(sent)
	}
}
