// Command site is a small chess club with Parlor inside it. It logs its members
// in, arranges a match when one challenges another, and records the result.
//
//	go run ./examples/site
package main

import (
	"context"
	"errors"
	"flag"
	"log"
	"net"
	"net/http"
	"os"
	"os/signal"
	"syscall"
	"time"
)

func main() {
	addr := flag.String("addr", "127.0.0.1:8080", "the address to listen on")
	dir := flag.String("data", "club-data", "the directory for the club's book and Parlor's store")
	flag.Parse()
	if err := serve(*addr, *dir); err != nil {
		log.Fatal(err)
	}
}

func serve(addr, dir string) error {
	listener, err := net.Listen("tcp", addr)
	if err != nil {
		return err
	}
	c, err := openClub(dir)
	if err != nil {
		return err
	}
	server := &http.Server{Handler: c.routes(), ReadTimeout: 10 * time.Second}
	stopping, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(stopping, func() { server.Close() })
	log.Printf("the club is open at http://%s/", listener.Addr())
	if err = server.Serve(listener); errors.Is(err, http.ErrServerClosed) {
		err = nil
	}
	return errors.Join(err, c.parlor.Close())
}
