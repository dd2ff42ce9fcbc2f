//go:build integration

package integration

import (
	"context"
	"encoding/json"
	"fmt"
	"path/filepath"
	"runtime/debug"
	"strconv"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/internal/bench"
	"github.com/parlor/parlor/internal/testbed"
	"github.com/parlor/parlor/protocol"
)

// seatDriver has the load driver fill rooms of dice.
func seatDriver(b *testing.B, node *testbed.Node, rooms int) *bench.Driver {
	visit, err := bench.Parlor(node.Addr)
	testbed.Must(b, err)
	driver := bench.NewDriver(visit, rooms, 0)
	b.Cleanup(driver.Close)
	testbed.Must(b, driver.Gather(b.Context()))
	return driver
}

func race(b *testing.B, driver *bench.Driver, duration time.Duration) (moves int) {
	report, err := driver.Play(b.Context(), bench.FlatOut, duration)
	testbed.Must(b, err)
	return report.Moves
}

func runParlor(b *testing.B, args ...string) {
	command := testbed.Start(b, append([]string{testbed.Binary(b)}, args...)...)
	if command.ExitCode() != 0 {
		b.Fatalf("parlor %v failed:\n%s", args, command.Output())
	}
}

// BenchmarkCommands times each command from its start to its exit, on a small site and on a large one.
func BenchmarkCommands(b *testing.B) {
	for _, size := range []struct{ rooms, matches, plies int }{{1, 1, 2}, {2000, 10_000, 3000}} {
		b.Run(fmt.Sprint(size.rooms, " rooms"), func(b *testing.B) {
			const token = "the token of the benchmark's admin"
			data, redis := b.TempDir(), testbed.StartRedis(b)
			node := testbed.StartNode(b, "--data", data, "--admin-token", token)
			driver := seatDriver(b, node, size.rooms)
			for moves := 0; moves < 10*size.matches; {
				moves += race(b, driver, time.Duration(size.rooms)*time.Millisecond/4)
			}
			record := testbed.WriteTemp(b, "record.json", []byte(node.Get(b, playLongChess(b, node, size.plies, 0))))
			command := func(args ...string) func(*testing.B) { return func(b *testing.B) { runParlor(b, args...) } }
			admin := func(args ...string) func(*testing.B) {
				return command(append([]string{"admin", "--url", "http://" + node.Addr, "--admin-token", token}, args...)...)
			}
			type step struct {
				name string
				do   func(*testing.B)
			}
			timeEach := func(steps ...step) {
				for _, step := range steps {
					b.Run(step.name, func(b *testing.B) {
						for b.Loop() {
							step.do(b)
						}
					})
				}
			}
			timeEach(
				step{"help", command("--help")},
				step{"version", command("version")},
				step{"health", command("health", "--addr", node.Addr)},
				step{"new", func(b *testing.B) { runParlor(b, "new", filepath.Join(b.TempDir(), "my-game")) }},
				step{"verify", command("verify", record)},
				step{"admin rooms", admin("rooms")},
				step{"admin players", admin("players")},
				step{"admin ban", admin("ban", "192.0.2.1")},
				step{"admin bans", admin("bans")},
				step{"backup", func(b *testing.B) { backUp(b, node) }},
			)
			driver.Close()
			node.Stop()
			copies := 0
			copyAll := func(b *testing.B) {
				runParlor(b, "copy", "--data", data, "--redis", redis.URL(), "--redis-prefix", "copy"+strconv.Itoa(copies))
			}
			timeEach(
				step{"copy", func(b *testing.B) { copies++; copyAll(b) }},
				step{"copy again", copyAll},
				step{"start", func(b *testing.B) { testbed.StartNode(b, "--data", data).Kill() }},
				step{"start on Redis", func(b *testing.B) {
					testbed.StartNode(b, "--redis", redis.URL(), "--redis-prefix", "copy"+strconv.Itoa(copies)).Kill()
				}},
			)
		})
	}
}

// BenchmarkClients gives this process's CPU for a move, with the server in another.
func BenchmarkClients(b *testing.B) {
	const rooms, duration = 200, time.Second
	defer debug.SetGCPercent(debug.SetGCPercent(400)) // as in the folder bench
	measure := func(b *testing.B, play func() (moves int)) {
		var before, after syscall.Rusage
		testbed.Must(b, syscall.Getrusage(syscall.RUSAGE_SELF, &before))
		moves := play()
		testbed.Must(b, syscall.Getrusage(syscall.RUSAGE_SELF, &after))
		used := after.Utime.Nano() + after.Stime.Nano() - before.Utime.Nano() - before.Stime.Nano()
		b.ReportMetric(float64(used)/1000/float64(moves), "µs/move")
		b.ReportMetric(float64(moves)/duration.Seconds(), "moves/s")
	}
	b.Run("the load driver", func(b *testing.B) {
		driver := seatDriver(b, testbed.StartNode(b), rooms)
		measure(b, func() int { return race(b, driver, duration) })
	})
	for _, game := range []string{"dice", "chess"} {
		b.Run("Play "+game, func(b *testing.B) {
			node := testbed.StartNode(b)
			var players []*bench.Client
			for range 2 * rooms {
				player, err := client.Dial[json.RawMessage, json.RawMessage](b.Context(), client.Config{URL: node.Addr, Name: "Ada"})
				testbed.Must(b, err)
				b.Cleanup(player.Close)
				_, err = player.Send(b.Context(), protocol.Request{Type: "queue", Game: game})
				testbed.Must(b, err)
				players = append(players, player)
			}
			measure(b, func() int { return playAtRandom(b, players, duration) })
		})
	}
}

func playAtRandom(b *testing.B, players []*bench.Client, duration time.Duration) int {
	ctx, cancel := context.WithTimeout(b.Context(), duration)
	defer cancel()
	var moves atomic.Int64
	choose := func(state *protocol.State[json.RawMessage, json.RawMessage]) (json.RawMessage, error) {
		return state.You.Moves[int(moves.Add(1))%len(state.You.Moves)], nil
	}
	var playing sync.WaitGroup
	for _, player := range players {
		playing.Go(func() {
			for ctx.Err() == nil {
				if _, err := player.Play(ctx, choose); err != nil && ctx.Err() == nil {
					b.Error(err)
					return
				}
			}
		})
	}
	playing.Wait()
	return int(moves.Load())
}
