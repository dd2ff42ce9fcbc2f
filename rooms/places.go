package rooms

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/parlor/parlor/internal/places"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
)

const (
	// maxHeadReads is how many heads the node reads at once, and headBatch how many for one player.
	maxHeadReads, headBatch = 512, 32
	// maxLoads is how many rooms the node asks at once for what their heads lack.
	maxLoads = 8
	// doubtFor is a little longer than it takes to give up a node that has died.
	doubtFor = 4 * time.Second
)

// head is a room as it is read without running it, or its game.
type head struct {
	places.News
	current bool
	err     error // the store cannot give it just now
}

func (h *House) readHeads(ctx context.Context, codes []string) ([]head, error) {
	if err := h.headReads.Acquire(ctx, int64(len(codes))); err != nil {
		return nil, store.Unavailable(err)
	}
	defer h.headReads.Release(int64(len(codes)))
	heads := make([]head, len(codes))
	for i, stored := range h.cfg.Store.Heads(codes...) {
		heads[i] = head{places.News{Room: codes[i], Seq: stored.Seq, Present: stored.Present}, stored.Current, stored.Err}
		_ = json.Unmarshal(stored.Data, &heads[i].Head) // a room with no head has nobody in it
	}
	return heads, nil
}

// headsOf gives the rooms where a player sits, is the host or is invited, or may.
func (h *House) headsOf(ctx context.Context, player string) (own []head, err error) {
	codes, err := notedRooms(h.cfg.Store, player, noteIn)
	if err != nil {
		return nil, err
	}
	for batch := range slices.Chunk(codes, headBatch) {
		heads, err := h.readHeads(ctx, batch)
		if err != nil {
			return nil, err
		}
		for _, room := range heads {
			if room.err != nil || room.Host == player || room.IsSeated(player) || room.Invited() == player {
				own = append(own, room)
			}
		}
	}
	return own, nil
}

// RoomsOf gives the codes of the rooms where a player has a seat.
func (h *House) RoomsOf(ctx context.Context, player protocol.Player) (seated []string, err error) {
	heads, err := h.headsOf(ctx, player.ID)
	for _, room := range heads {
		if room.err != nil || room.IsSeated(player.ID) {
			seated = append(seated, room.Room)
		}
	}
	return seated, err
}

// MayBeIn reports whether a player may sit in a room or be its host, without reading the room.
func (h *House) MayBeIn(code, player string) bool {
	codes, _ := notedRooms(h.cfg.Store, player, noteIn)
	return slices.Contains(codes, code)
}

// GameIn gives the id of the game in a room, or nothing if there is no such room.
func (h *House) GameIn(code string) (game string) {
	if heads, err := h.readHeads(context.Background(), []string{code}); err == nil {
		game = heads[0].Game
	}
	return game
}

// NameIn gives the name under which a player sits in a room, or nothing.
func (h *House) NameIn(code, player string) string {
	heads, _ := h.readHeads(context.Background(), []string{code}) // which fails only with its context
	for _, seat := range heads[0].Seats {
		if seat.ID == player && !seat.Bot {
			return seat.Name
		}
	}
	return ""
}

// peopleIn lists those who sit in a room or are its host, even if its journal cannot be read.
func (h *House) peopleIn(code string) []string {
	heads, _ := h.readHeads(context.Background(), []string{code}) // which fails only with its context
	return heads[0].People()
}

// MaySit refuses a player who has as many rooms as one may.
func (h *House) MaySit(player string) error {
	_, err := h.maySitIn("", player)
	return err
}

// maySitIn is MaySit, unless this room is one of the player's. It reports whether their notes say so.
func (h *House) maySitIn(code, player string) (noted bool, err error) {
	codes, err := notedRooms(h.cfg.Store, player, noteIn)
	noted = slices.Contains(codes, code)
	most := h.cfg.MaxRoomsPerPlayer
	if most == 0 || len(codes) < most || noted && len(codes) == most {
		return noted, err
	}
	heads, err := h.headsOf(context.Background(), player)
	// An invitation takes up none of a player's rooms, or others could use them all up.
	heads = slices.DeleteFunc(heads, func(room head) bool { return room.Invited() == player })
	if len(heads) >= most && !slices.ContainsFunc(heads, func(room head) bool { return room.Room == code }) {
		return false, protocol.TooManyRooms.Limitf("--max-rooms-per-player raises the limit",
			"you sit in or host %d rooms, which is the most; leave one first", len(heads))
	}
	return noted, err
}

// Places gives each room where a player sits, is the host or is invited.
func (h *House) Places(ctx context.Context, player string) ([]places.News, error) {
	heads, err := h.headsOf(ctx, player)
	if err != nil {
		return nil, err
	}
	return h.newsOf(ctx, heads)
}

// Place gives one room as a player is told of it, if they have a place there.
func (h *House) Place(ctx context.Context, code, player string) (p protocol.Place, has bool, err error) {
	heads, err := h.readHeads(ctx, []string{code})
	if err != nil || heads[0].err == nil && !slices.Contains(heads[0].People(), player) {
		return p, false, err
	}
	news, err := h.newsOf(ctx, heads)
	if len(news) == 0 {
		return p, false, err
	}
	p, has = news[0].PlaceOf(player, h.cfg.Store.Now())
	return p, has, nil
}

// newsOf asks the rooms whose heads may be out of date, and leaves out those that have ended.
func (h *House) newsOf(ctx context.Context, heads []head) (all []places.News, err error) {
	erased, err := h.erasedAmong(heads)
	if err != nil {
		return nil, err
	}
	for _, room := range heads {
		withdrawn := room.Invited() != "" && h.banned(room.Challenge.From)
		if !room.current || withdrawn || slices.ContainsFunc(room.People(), func(player string) bool { return erased[player] }) {
			room.News, err = h.askForNews(ctx, room.Room)
		}
		if err != nil {
			return nil, err
		}
		if room.Room != "" {
			all = append(all, room.News)
		}
	}
	return all, nil
}

// erasedAmong gives the people in these heads who have been erased. Their rooms may not know yet.
func (h *House) erasedAmong(heads []head) (map[string]bool, error) {
	var people []string
	for _, room := range heads {
		people = append(people, room.People()...)
	}
	if len(people) == 0 {
		return nil, nil
	}
	slices.Sort(people)
	marks, err := h.cfg.Marks.Of(slices.Compact(people))
	erased := map[string]bool{}
	for _, mark := range marks {
		erased[mark.Player] = true
	}
	return erased, err
}

// askForNews gives the zero News for a room that has ended, or that this node cannot serve.
func (h *House) askForNews(ctx context.Context, code string) (places.News, error) {
	if err := h.loads.Acquire(ctx, 1); err != nil {
		return places.News{}, err
	}
	defer h.loads.Release(1)
	answer := make(chan places.News, 1)
	err := h.rooms.DoLater(ctx, code, func(r *room) error {
		r.journal.ReadAgain()
		err := r.Advance()
		if err == nil && !r.shell.Stopped() {
			answer <- r.latestNews()
		}
		if r.viewers.shared() { // the player may seem present only because their node has just died
			r.viewers.tellNodes(nodeMessage{WantsNews: true})
			r.news.wantedAt = time.Now()
		}
		return err
	})
	if len(answer) > 0 {
		return <-answer, nil
	}
	if ctx.Err() == nil && (!isOutage(err) || errors.Is(err, errHandedOver)) {
		err = nil
	}
	return places.News{}, err
}

// news is what a room last published on this node.
type news struct {
	seq             int64
	people, present []string
	// wantedAt is when someone last asked for the news. For a while it is then published even if all seem present.
	wantedAt time.Time
}

// asked reports whether another node has lately asked for the news.
func (n *news) asked() bool { return !n.wantedAt.IsZero() && time.Since(n.wantedAt) < doubtFor }

// people appends those who sit here, are the host or are invited.
func (r *room) people(all []string) []string {
	t := &r.table
	for player := range t.People { // slices.AppendSeq would move the caller's array to the heap
		all = append(all, player)
	}
	if t.Host != "" && t.SeatOf(t.Host) < 0 {
		all = append(all, t.Host)
	}
	if invited := t.Invited(); invited != "" {
		all = append(all, invited)
	}
	return all
}

// present appends those of the people who have the room open.
func (r *room) present(present, people []string) []string {
	for _, player := range people {
		if r.viewers.online(player) || r.table.IsHost(player) && r.viewers.hostPresent(player) {
			present = append(present, player)
		}
	}
	return present
}

// publishNews tells the room's people of a change while any is elsewhere, and of
// each coming and going. A match whose players are all present pays nothing.
func (r *room) publishNews() {
	var space [2][8]string
	people := r.people(space[0][:0])
	present, last := r.present(space[1][:0], people), &r.news
	regrouped := !slices.Equal(people, last.people) || !slices.Equal(present, last.present)
	wanted := len(present) < len(people) || last.asked()
	missed := wanted && r.journal.Wrote() && last.seq != r.journal.Last().Seq
	if regrouped || missed {
		latest := r.latestNews()
		latest.Former = without(last.people, people)
		*last = news{latest.Seq, slices.Clone(people), latest.Present, last.wantedAt}
		r.house.cfg.Store.Publish(places.Topic, protocol.Encode(latest))
	}
}

// latestNews also stores the head, if anyone is elsewhere to read it.
func (r *room) latestNews() places.News {
	people, entry := r.people(nil), r.journal.Last()
	latest := places.News{Room: r.code, Seq: entry.Seq, Head: r.table.Head(), Present: r.present(nil, people)}
	if len(latest.Present) < len(people) {
		r.shell.Stored().SetHead(entry.ID, protocol.Encode(latest.Head))
	}
	return latest
}
