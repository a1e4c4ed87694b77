#!/usr/bin/env node
// The line protocol in JavaScript: keeps a shape that won, and otherwise moves on to the next.
const beats = new Map();
let shapes = [];

require("node:readline")
  .createInterface({ input: process.stdin })
  .on("line", (line) => {
    const [word, ...rest] = line.split(" ");
    if (word === "beats") {
      beats.set(rest[0], rest.slice(1));
    } else if (word === "new") {
      shapes = rest.slice(4);
      console.log(shapes[Number(rest[0]) % shapes.length]);
    } else if (word === "round") {
      const [mine, theirs] = rest;
      const won = beats.get(mine).includes(theirs);
      console.log(won ? mine : shapes[(shapes.indexOf(mine) + 1) % shapes.length]);
    }
  });
