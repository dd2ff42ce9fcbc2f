package hub_test

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/dice"
	"github.com/parlor/parlor/hub"
	"github.com/parlor/parlor/internal/testbed"
)

// restore starts a node on a backup.
func restore(t *testing.T, file []byte) node {
	t.Helper()
	dir, err := hub.Restore(t.Context(), testbed.WriteTemp(t, "file", file), t.TempDir())
	testbed.Must(t, err)
	return open(t, hub.Config{Data: dir, AdminToken: adminToken})
}

func TestABackupComesByTokenTicketMethodOrDay(t *testing.T) {
	t.Parallel()
	cfg := hub.Config{Data: t.TempDir(), AdminToken: adminToken}
	first := open(t, cfg)
	record := "/api/matches/" + ratedGame(first.Hello(t, "Ada"), first.Hello(t, "Lin"))
	want := first.Get(t, record)
	testbed.Must(t, first.hub.Close())
	cfg.BackupDir = t.TempDir()
	n := open(t, cfg)

	testbed.Eventually(t, "the daily backup", func() bool { return n.admin(t, "GET", "/admin/health", "", 200).Get("backup.at").Int() > 0 })
	daily, _ := filepath.Glob(filepath.Join(cfg.BackupDir, "*"))
	same(t, "the daily files", len(daily), 1)
	byDay, err := os.ReadFile(daily[0])
	testbed.Must(t, err)
	var byMethod bytes.Buffer
	testbed.Must(t, n.hub.WriteBackup(t.Context(), &byMethod))
	byToken := n.With("Authorization", "Bearer "+adminToken).Get(t, "/admin/backup")
	link := "/" + n.admin(t, "POST", "/admin/backup", "", http.StatusOK).Get("url").Str
	same(t, "the status of a look", n.fetch(t, "HEAD", link).Status, http.StatusOK)
	byTicket := n.fetch(t, "GET", link)
	contains(t, byTicket.Header.Get("Content-Disposition"), `attachment; filename="parlor-`)

	for _, file := range [][]byte{byDay, byMethod.Bytes(), []byte(byToken), []byte(byTicket.Body)} {
		same(t, "the record", restore(t, file).Get(t, record), want)
	}
	for _, path := range []string{link, link + "x", "/admin/backup", "/admin/backup?ticket="} {
		same(t, "the status of "+path, n.Status(path), http.StatusUnauthorized)
	}
	same(t, "the status of a ticket with no token", n.fetch(t, "POST", "/admin/backup").Status, http.StatusUnauthorized)
}

func TestABackupDirectoryWithRedisStopsTheStart(t *testing.T) {
	t.Parallel()
	_, err := hub.Open(hub.Config{Games: []*games.Game{dice.Game}, Redis: "redis://" + filepath.Join(t.TempDir(), "none"), BackupDir: t.TempDir()})
	if err == nil {
		t.Fatal("the hub has opened")
	}
	contains(t, err.Error(), "Config.BackupDir", "redis-cli --rdb")
}

func TestHealthCountsEveryNodeAndSaysWhetherABackupCanBeHad(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		b.Hello(t, "Lin").Join(a.Hello(t, "Ada").Create("dice")).WantOK()
		b.Hello(t, "Kim")
		if a.hub == b.hub {
			a.lists(t, "health", "[store,ready,nodes,connections,rooms,backup]", `["embedded",true,1,3,1,{"downloadable":true}]`)
			health, err := a.hub.Health()
			testbed.Must(t, err)
			same(t, "whether the space and version are known", health.Space.Total > health.Space.Used && health.Version != "", true)
			return
		}
		a.lists(t, "health", "[store,ready,nodes,connections,rooms,backup]", `["redis",true,2,3,1,{"downloadable":false}]`)
		for _, method := range []string{"GET", "POST"} {
			contains(t, a.admin(t, method, "/admin/backup", "", http.StatusBadRequest).Raw, "redis-cli --rdb")
		}
		same(t, "whether the method is unsupported", errors.Is(a.hub.WriteBackup(t.Context(), io.Discard), errors.ErrUnsupported), true)
	})
}
