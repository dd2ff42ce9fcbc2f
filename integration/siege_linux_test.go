//go:build integration

package integration

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"io"
	"net"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/testbed"
)

const (
	besiegers   = 500
	memoryCap   = 512 << 20
	siegeLength = 50 * time.Second // Long enough for every besieger to be dropped and come back.
	// An honest player stays within the default limits, of which the tightest is on starting matches.
	movePace = 110 * time.Millisecond
)

// mischief is what a besieger sends again and again, once it is watching the match.
type mischief struct {
	sends []byte
	every time.Duration
	reads bool
}

var mischiefs = []mischief{
	{every: time.Second}, // never reads
	{sends: []byte{0x81}, every: 10 * time.Second, reads: true}, // trickles a frame
	{sends: bytes.Repeat(testbed.TextFrame(`{"type":"ping"}`), 10), every: 100 * time.Millisecond},
	{sends: bytes.Repeat(testbed.TextFrame(`{"type":`), 10), every: 100 * time.Millisecond, reads: true},
	{sends: bytes.Repeat([]byte{0x89, 0x80, 0, 0, 0, 0}, 10), every: 100 * time.Millisecond, reads: true}, // protocol pings
	{sends: testbed.TextFrame(strings.Repeat("x", 60_000)), every: time.Second, reads: true},
	{sends: testbed.TextFrame(`{"type":"chat","text":"` + strings.Repeat("spam ", 99) + `"}`), every: 100 * time.Millisecond},
	{sends: testbed.TextFrame(`{"type":"create","game":"dice","public":true}`), every: 100 * time.Millisecond, reads: true},
	{sends: testbed.TextFrame(`{"type":"join","room":"K7QW2M"}`), every: 100 * time.Millisecond, reads: true},
	{sends: testbed.TextFrame(`{"type":"move","n":0,"move":"roll"}`), every: 100 * time.Millisecond, reads: true},
}

var siegeTarget = flag.String("besiege", "", "ADDR/ROOM; BenchmarkSiege starts its own besiegers with it")

// BenchmarkSiege times one match, from a move to the opponent's state, alone and
// then with misbehaving clients in its room. The server has its default rates.
func BenchmarkSiege(b *testing.B) {
	if addr, room, found := strings.Cut(*siegeTarget, "/"); found {
		besiege(&testbed.Node{Addr: addr}, room)
		return
	}
	capped := []string{"prlimit", fmt.Sprint("--data=", memoryCap), testbed.Binary(b)}
	node := testbed.StartNodeAs(b, capped, "--rate", "20")
	honest := node.From("127.0.0.2")
	tb := startTable(b, honest, honest, 0)
	alone := timeMoves(tb)

	// Real besiegers have machines of their own, so these give way to the server and the players.
	testbed.Start(b, "nice", "-n", "19", os.Args[0], "-test.run", "^$", "-test.bench", "Siege", "-besiege", node.Addr+"/"+tb.room)
	testbed.Eventually(b, "the besiegers", func() bool { return node.Admin.Metric(b, "parlor_connections") > besiegers*0.8 })
	besieged := timeMoves(tb)

	b.ReportMetric(0, "ns/op")
	b.ReportMetric(alone.Seconds()*1000, "alone-p99-ms")
	b.ReportMetric(besieged.Seconds()*1000, "besieged-p99-ms")
	b.ReportMetric(node.Admin.Metric(b, `parlor_errors_total{code="rate_limited"}`), "rate-limited")
	b.ReportMetric(peakMegabytes(b, node), "peak-MB")
}

// besiege goes on until the node is gone. Whoever is dropped comes back after a second.
func besiege(node *testbed.Node, room string) {
	var siege sync.WaitGroup
	for i := range besiegers {
		siege.Go(func() {
			outlast(time.Duration(i) * time.Second / besiegers)
			for conn, err := node.RawSocket(); !errors.Is(err, syscall.ECONNREFUSED); conn, err = node.RawSocket() {
				if err == nil {
					mischiefs[i%len(mischiefs)].commit(conn, room)
				}
				outlast(time.Second)
			}
		})
	}
	siege.Wait()
}

// commit goes on until the server drops the connection.
func (m mischief) commit(conn net.Conn, room string) {
	var reading sync.WaitGroup
	defer reading.Wait()
	defer conn.Close()
	if m.reads {
		reading.Go(func() { _, _ = io.Copy(io.Discard, conn) })
	}
	for _, err := conn.Write(watching(room)); err == nil; _, err = conn.Write(m.sends) {
		outlast(m.every)
	}
}

// timeMoves gives the 99th percentile.
func timeMoves(tb *table) time.Duration {
	var times []time.Duration
	for start := time.Now(); time.Since(start) < siegeLength; outlast(movePace) {
		mover, opponent := tb.ada, tb.lin
		if tb.ada.State().Finished() {
			testbed.StartMatch(tb.ada, tb.lin)
		}
		if !mover.State().MyTurn() {
			mover, opponent = opponent, mover
		}
		before := mover.State()
		newer := func(s testbed.State) bool { return s.Seq > before.Seq }

		sent := time.Now()
		reply := mover.Begin("move", testbed.Fields{"n": before.You.N, "move": "roll"})
		opponent.Await("the move", newer)
		times = append(times, time.Since(sent))
		reply().WantOK()
		mover.Await("the move", newer)
	}
	slices.Sort(times)
	return times[len(times)*99/100]
}

func peakMegabytes(b testing.TB, node *testbed.Node) float64 {
	b.Helper()
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", node.PID()))
	testbed.Must(b, err)
	kilobytes, err := strconv.ParseFloat(string(regexp.MustCompile(`VmHWM:\s*(\d+)`).FindSubmatch(status)[1]), 64)
	testbed.Must(b, err)
	return kilobytes / 1024
}
