//go:build integration

package integration

import (
	"net/http"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/parlor/parlor/internal/testbed"
)

const ownersToken = "the-token-of-the-owner"

// wantExit runs the command, which must exit with this code, and gives its output.
func wantExit(t *testing.T, exitCode int, args ...string) string {
	t.Helper()
	process := testbed.Start(t, append([]string{testbed.Binary(t)}, args...)...)
	if process.ExitCode() != exitCode {
		t.Fatalf("parlor %v exits with %d:\n%s", args, process.ExitCode(), process.Output())
	}
	return process.Output()
}

func downloadBackup(t *testing.T, node *testbed.Node) (file string) {
	t.Helper()
	file = filepath.Join(t.TempDir(), "club.backup")
	wantExit(t, 0, "admin", "backup", file, "--url", node.URL, "--admin-token", ownersToken)
	return file
}

func restoreFile(t *testing.T, file string) (dir string) {
	t.Helper()
	dir = filepath.Join(t.TempDir(), "data")
	wantExit(t, 0, "restore", file, "--data", dir)
	return dir
}

func TestABackupFileRestores(t *testing.T) {
	t.Parallel()
	node := testbed.StartNode(t, "--admin-token", ownersToken)
	var file string
	testBackup(t, node,
		func() { file = downloadBackup(t, node) },
		func() *testbed.Node { return testbed.StartNode(t, "--data", restoreFile(t, file)) })
}

func TestABackupThatIsWeeksOldOpensWholeAndCostsNobodyTime(t *testing.T) {
	t.Parallel()
	node := testbed.StartNode(t, "--admin-token", ownersToken)
	owner := func(at *testbed.Node, method, path, body string) gjson.Result {
		response, err := at.With("Authorization", "Bearer "+ownersToken).Send(method, path, body)
		testbed.Must(t, err)
		wantEqual(t, "the status of "+path, response.Status, http.StatusOK)
		return gjson.Parse(response.Body)
	}
	member := owner(node, "POST", "/admin/members", `{"names":["Kim"]}`).Get("members.0")
	owner(node, "PATCH", "/admin/settings", `{"name":"Class 5b"}`)
	finished := quickTable(t, node.Site, node.Site)
	finished.finish(node.Site)
	running := startTable(t, node.Site, node.Site, 30*time.Second).play(3)
	file := downloadBackup(t, node)
	node.Kill()

	later := testbed.StartHastyNode(t, testbed.Waits{"clock": 6 * 7 * 24 * time.Hour}, "--data", restoreFile(t, file), "--admin-token", ownersToken)

	running.returnTo(later.Site).finish(later.Site)
	wantRecord(t, later.Site, finished.ada.State().Match, finished.rolls)
	wantEqual(t, "the member", later.Dial(t).Greet(testbed.Fields{"auth": member.Get("key").Str}).ID, member.Get("id").Str)
	wantEqual(t, "the site's name", owner(later, "GET", "/admin/settings", "").Get("name").Str, "Class 5b")
}

func TestTheCommandsForBackupsReplaceNothing(t *testing.T) {
	t.Parallel()
	node := testbed.StartNode(t, "--admin-token", ownersToken)
	file := downloadBackup(t, node)
	wantText(t, wantExit(t, 1, "admin", "backup", file, "--url", node.URL, "--admin-token", ownersToken), "is there already")
	wantText(t, wantExit(t, 1, "admin", "backup", file+"2", "--url", node.URL, "--admin-token", "not-"+ownersToken), "no backup was saved")
	wantText(t, wantExit(t, 1, "restore", file, "--data", filepath.Dir(file)), "not empty")
	wantText(t, wantExit(t, 0, "admin", "health", "--url", node.URL, "--admin-token", ownersToken), `"store": "embedded"`)
	left, err := os.ReadDir(filepath.Dir(file))
	testbed.Must(t, err)
	wantEqual(t, "the files", len(left), 1)
}
