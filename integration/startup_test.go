//go:build integration

package integration

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/parlor/parlor/internal/testbed"
)

// wantRefusal starts parlor, which must exit with one line that has each of words. It gives the line.
func wantRefusal(t *testing.T, flags []string, words ...string) string {
	t.Helper()
	parlor := testbed.Start(t, append([]string{"HOME=" + t.TempDir(), "XDG_DATA_HOME=", testbed.Binary(t), "--addr", "127.0.0.1:0"}, flags...)...)
	wantEqual(t, "the exit code", parlor.ExitCode(), 1)
	wantEqual(t, "lines printed", strings.Count(parlor.Output(), "\n"), 1)
	wantText(t, parlor.Output(), words...)
	return parlor.Output()
}

func TestStartEndsWithOneLineWhenItCannotServe(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	running := testbed.StartNode(t, "--data", data)
	// Permissions would not stop root.
	underAFile := filepath.Join(testbed.WriteTemp(t, "file", nil), "data")
	nowhere := testbed.FreeAddr(t)

	for name, start := range map[string]struct{ flags, words []string }{
		"port in use":          {[]string{"--addr", running.Addr}, []string{"in use", "--addr"}},
		"metrics port in use":  {[]string{"--metrics-addr", running.Addr}, []string{"in use", "--metrics-addr"}},
		"unwritable directory": {[]string{"--data", underAFile}, []string{underAFile, "--data"}},
		"data in use":          {[]string{"--data", data}, []string{"another server", "--data"}},
		"no Redis":             {[]string{"--redis", "redis://" + nowhere}, []string{nowhere, "--redis"}},
		"no Sentinel":          {[]string{"--redis", "redis+sentinel://" + nowhere + "/parlor"}, []string{"--redis"}},
		"no Cluster":           {[]string{"--redis", "redis+cluster://" + nowhere}, []string{"--redis"}},
	} {
		t.Run(name, func(t *testing.T) { wantRefusal(t, start.flags, start.words...) })
	}
	startTable(t, running.Site, running.Site, 0).finish(running.Site)
}

func TestStartEndsWhenRedisIsNotTrustedOrDoesNotTrust(t *testing.T) {
	t.Parallel()
	redis := testbed.StartSecureRedis(t)
	wrongPassword := strings.Replace(redis.URL(), redis.Password, redis.Password+"-staple", 1)

	output := wantRefusal(t, []string{"--redis", redis.URL()}, "certificate", "--redis") +
		wantRefusal(t, []string{"--redis", wrongPassword, "--redis-ca", redis.CA}, "password", "--redis")

	wantEqual(t, "the password is shown", strings.Contains(output, redis.Password), false)
}

func TestDataOfANewerFormatIsLeftUntouched(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	node := testbed.StartNode(t, "--data", data)
	startTable(t, node.Site, node.Site, 0).play(2)
	node.Stop()
	testbed.Must(t, os.WriteFile(filepath.Join(data, "FORMAT"), []byte("99\n"), 0o600))
	before := contents(t, data)

	wantRefusal(t, []string{"--data", data}, "format 99", "upgrade")

	wantEqual(t, "the directory is as it was", maps.Equal(contents(t, data), before), true)
}

func contents(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	testbed.Must(t, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := os.ReadFile(path)
		files[path] = string(content)
		return err
	}))
	return files
}

func TestRedisOfANewerFormatIsLeftUntouched(t *testing.T) {
	t.Parallel()
	for _, key := range []string{"parlor:{hub}:format", "parlor:{archive}:format"} {
		redis := testbed.StartRedis(t)
		redis.Do("SET", key, 99)

		wantRefusal(t, []string{"--redis", redis.URL()}, "format 99", "upgrade")

		wantEqual(t, "the keys", redis.Do("KEYS", "*"), "["+key+"]")
		wantEqual(t, "the format", redis.Do("GET", key), "99")
	}
}

func TestStartWarnsOfAnUnknownVariable(t *testing.T) {
	t.Parallel()
	log := testbed.StartNodeAs(t, []string{"PARLOR_REDIS_URL=redis://:secret@host", "PARLOR_KEEP=1d", testbed.Binary(t)}).Output()

	wantText(t, log, "PARLOR_REDIS_URL", "parlor --help")
	wantEqual(t, "warnings", strings.Count(log, `"warn"`), 1)
	wantEqual(t, "the value is shown", strings.Contains(log, "secret"), false)
}
