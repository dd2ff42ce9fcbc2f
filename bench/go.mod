// The requirements are those of the product, by way of go.work, so the floor is built from the same versions.
module github.com/parlor/parlor/bench

go 1.26.0

ignore ./peers/node_modules
