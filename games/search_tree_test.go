package games

import "testing"

func TestAFullTreeKeepsItsNodesAndTakesNoMore(t *testing.T) {
	const moves = 1000
	tree := newTree()
	for view := range 2 * maxTreeBytes / (moves * edgeBytes) {
		tree.find(0, view, nil, moves)
	}
	if held := len(tree.nodes) * moves * edgeBytes; held > maxTreeBytes || held < maxTreeBytes/2 {
		t.Errorf("it holds %d bytes of edges", held)
	}
	if found, known := tree.find(0, 0, nil, moves); len(found) != moves || !known {
		t.Error("it has lost its first node")
	}
	if found, known := tree.find(1, 0, nil, moves); found != nil || known {
		t.Error("it has a node for a seat that has seen nothing")
	}
}
