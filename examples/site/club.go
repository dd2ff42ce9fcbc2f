package main

import (
	"context"
	"crypto/rand"
	_ "embed"
	"html/template"
	"log"
	"net/http"
	"os"
	"path/filepath"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/chess"
	"github.com/parlor/parlor/hub"
)

//go:embed pages.html
var pagesText string

var pages = template.Must(template.New("").Parse(pagesText))

type club struct {
	file   bookFile
	secret []byte // signs the members' tokens
	parlor *hub.Hub
}

func openClub(dir string) (*club, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	c := &club{file: bookFile{path: filepath.Join(dir, "book.json")}}
	err := c.file.update(func(b *book) { c.secret = []byte(b.Secret) })
	if err != nil {
		return nil, err
	}
	c.parlor, err = hub.Open(hub.Config{
		Games:    []*games.Game{chess.Game},
		SiteName: "The Club",
		Data:     filepath.Join(dir, "parlor"),
		JWT:      hub.JWT{Secret: string(c.secret)},
		NoGuests: true,
		LoginURL: "/login",
		OnEnd:    c.record,
	})
	return c, err
}

func (c *club) routes() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("/play/", http.StripPrefix("/play", c.parlor))
	mux.Handle("GET /{$}", c.forMembers(c.home))
	mux.Handle("POST /challenge", c.forMembers(c.challenge))
	mux.Handle("GET /login", c.forMembers(c.sendOn))
	mux.HandleFunc("POST /login", c.logIn)
	mux.HandleFunc("POST /logout", logOut)
	return http.NewCrossOriginProtection().Handler(mux)
}

func (c *club) home(w http.ResponseWriter, _ *http.Request, me member, b book) {
	show(w, http.StatusOK, "home", map[string]any{"Me": me, "Members": b.Members, "Matches": b.Matches, "Form": rand.Text()})
}

// challenge arranges a match in which the challenger has Black.
func (c *club) challenge(w http.ResponseWriter, r *http.Request, me member, b book) {
	other, known := b.Members[r.FormValue("member")]
	if !known || other.ID == me.ID {
		http.Error(w, "Choose another member of the club.", http.StatusBadRequest)
		return
	}
	room, err := c.parlor.Arrange(hub.Arrangement{
		Game:    "chess",
		Players: []hub.Seat{other.seat(), me.seat()},
		Clock:   &games.Clock{Days: 3},
		Tag:     me.ID + " " + other.ID + " " + r.FormValue("form"), // so a form that is sent twice makes one room
	})
	if err == nil {
		err = c.file.update(func(b *book) { b.match(room, other.Name, me.Name) })
	}
	if err != nil {
		fail(w, err)
		return
	}
	c.sendToParlor(w, r, me, "/play/r/"+room)
}

// record may be told of a match twice, and is told again if it fails.
func (c *club) record(_ context.Context, end hub.Ending) error {
	if end.Tag == "" { // a friendly, from Parlor's own lobby
		return nil
	}
	score := map[games.Result]string{games.Won: "1–0", games.Draw: "½–½", games.Lost: "0–1"}[end.Results[0]]
	err := c.file.update(func(b *book) {
		m := b.match(end.Room, end.Seats[0].Name, end.Seats[1].Name)
		m.Score, m.Record = score, end.Match
	})
	if err != nil {
		log.Printf("cannot record the result of room %s: %v", end.Room, err)
	}
	return err
}

func show(w http.ResponseWriter, status int, page string, data any) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	_ = pages.ExecuteTemplate(w, page, data)
}

func fail(w http.ResponseWriter, err error) {
	log.Print(err)
	http.Error(w, "That did not work. Try again in a moment.", http.StatusInternalServerError)
}
