package redis

import (
	"strings"
	"testing"
)

func TestAnOldRedisIsRefusedByItsVersion(t *testing.T) {
	for version, refused := range map[string]bool{"5.0.14": true, "6.0.16": true, "6.2.0": false, "7.0.15": false, "10.0.1": false} {
		err := checkVersion(parseInfo("os:Linux\r\nredis_version:" + version + "\r\n"))
		if (err != nil) != refused || refused && !strings.Contains(err.Error(), version+", and Parlor needs 6.2") {
			t.Errorf("a shard with Redis %s gives the error %v", version, err)
		}
	}
}
