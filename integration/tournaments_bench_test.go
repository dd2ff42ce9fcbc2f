//go:build integration

package integration

import (
	"fmt"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/testbed"
)

// BenchmarkTournament plays the first round of a Swiss on two nodes, with results spread over four seconds.
func BenchmarkTournament(b *testing.B) {
	for _, count := range []int{256, 1024} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			var start, next time.Duration
			var sent, mostSent int
			for b.Loop() {
				nodes := startNodes(b, 2, testbed.StartRedis(b, "--appendfsync", "no").URL())
				c := organize(b, sites(nodes), count, testbed.Fields{"format": "swiss", "wait": 600, "clock": 600})
				seq := nodes[0].JSON(b, c.path).Get("seq").Int()
				for _, player := range c.players {
					for heard := int64(0); heard < seq; {
						heard = player.Next("tournament").Get("seq").Int()
					}
				}

				began := time.Now()
				c.host.Send("begin", c.at).WantOK()
				rooms := c.awaitRooms(1, &sent)
				start = max(start, time.Since(began))

				c.askAll("join", func(i int) testbed.Fields { return testbed.Fields{"room": rooms[i]} })
				c.askAll("ready", func(int) testbed.Fields { return nil })
				var replies []func() testbed.Reply
				for _, player := range c.players {
					if player.Await("the match", func(s testbed.State) bool { return !s.Waiting() }).You.Seat == 0 {
						outlast(8 * time.Second / time.Duration(count))
						began, replies = time.Now(), append(replies, player.Begin("resign", nil))
					}
				}
				c.awaitRooms(2, &sent)
				next = max(next, time.Since(began))

				for _, reply := range replies {
					reply().WantOK()
				}
				mostSent, sent = max(mostSent, sent), 0
				nodes[0].Kill()
				nodes[1].Kill()
			}
			b.ReportMetric(float64(start.Milliseconds()), "ms-to-start")
			b.ReportMetric(float64(next.Milliseconds()), "ms-to-next-round")
			b.ReportMetric(float64(mostSent/count), "B/follower")
		})
	}
}

// awaitRooms gives each player's room of a round, and counts the bytes that they were sent up to it.
func (c *contest) awaitRooms(round int64, sent *int) []string {
	rooms := make([]string, len(c.players))
	for i, player := range c.players {
		for rooms[i] == "" {
			news := player.Next("tournament")
			if *sent += len(news.Raw); news.Get("round").Int() == round {
				rooms[i] = news.Get("room").Str
			}
		}
	}
	return rooms
}

func (c *contest) askAll(kind string, fields func(player int) testbed.Fields) {
	var replies []func() testbed.Reply
	for i, player := range c.players {
		replies = append(replies, player.Begin(kind, fields(i)))
	}
	for _, reply := range replies {
		reply().WantOK()
	}
}
