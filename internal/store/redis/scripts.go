package redis

import (
	"crypto/sha1"
	"embed"
	"encoding/hex"
	"fmt"
)

//go:embed *.lua
var sources embed.FS

var (
	appendScript   = load("append.lua")
	syncScript     = load("sync.lua")
	tellScript     = load("tell.lua")
	recountScript  = load("recount.lua")
	headScript     = load("head.lua")
	documentScript = load("document.lua")
	lineScript     = load("line.lua")
	scheduleScript = load("schedule.lua")
	claimScript    = load("claim.lua")
	tellAllScript  = load("tell_all.lua")
	beatScript     = load("beat.lua")
	queueScript    = load("queue.lua")
	ticketsScript  = load("tickets.lua")
	pairScript     = load("pair.lua")
	censusScript   = load("census.lua")
	publishScript  = load("publish.lua")
)

type script struct{ source, sha any }

func load(name string) *script {
	prelude, _ := sources.ReadFile("prelude.lua")
	body, err := sources.ReadFile(name)
	if err != nil {
		panic(err)
	}
	source := string(prelude) + string(body)
	sum := sha1.Sum([]byte(source))
	return &script{source, hex.EncodeToString(sum[:])}
}

// with makes a call of the script, whose first arguments are this many keys.
func (s *script) with(keys int, args ...any) *call {
	return (&call{args: []any{"evalsha", s.sha, keys}, keyAt: 3, script: s}).followedBy(args)
}

// command makes a call of a command whose first argument is its key.
func command(args ...any) *call { return &call{args: args, keyAt: 1} }

// reply is what Redis answered. Reading it as what it is not gives the zero value.
type reply struct{ value any }

func (r reply) int() int64 {
	n, _ := r.value.(int64)
	return n
}

func (r reply) text() string {
	s, _ := r.value.(string)
	return s
}

func (r reply) at(i int) reply {
	if list, _ := r.value.([]any); i < len(list) {
		return reply{list[i]}
	}
	return reply{}
}

func (r reply) texts() []string {
	list, _ := r.value.([]any)
	texts := make([]string, len(list))
	for i, item := range list {
		var isText bool
		if texts[i], isText = item.(string); !isText {
			texts[i] = fmt.Sprint(item)
		}
	}
	return texts
}

// pairs ranges over a hash's fields and values.
func (r reply) pairs(yield func(field, value string) bool) {
	for texts := r.texts(); len(texts) >= 2 && yield(texts[0], texts[1]); {
		texts = texts[2:]
	}
}
