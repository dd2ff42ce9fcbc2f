// Command floor is the least that a Go server can do and still play stored dice in Parlor's protocol. It shows what the
// sockets and the store cost by themselves: it has no recovery, records, spectators, clocks, heartbeats or limits, and
// it trusts its clients.
package main

import (
	"flag"
	"log"
	"net/http"
)

func main() {
	addr := flag.String("addr", "127.0.0.1:0", "where to listen")
	data := flag.String("data", "", "a directory for Pebble")
	redisURL := flag.String("redis", "", "store in this Redis instead")
	flag.Parse()

	open, where := openPebble, *data
	if *redisURL != "" {
		open, where = openRedis, *redisURL
	}
	commit, err := open(where)
	if err != nil {
		log.Fatal(err)
	}
	http.Handle("/ws", &server{journal: startJournal(commit)})
	http.HandleFunc("/readyz", func(http.ResponseWriter, *http.Request) {})
	log.Fatal(http.ListenAndServe(*addr, nil))
}
