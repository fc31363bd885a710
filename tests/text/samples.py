"""A file in each language. A line on which a member begins ends with ` @@ kind name`, and perhaps ` | signature`."""

SAMPLES = {
    "cart.py": '''\
import os @@ import os
from decimal import Decimal @@ import from decimal

RATES = { @@ variable RATES
    "de": 19, @@ key de
}


# One for each customer.
@dataclass(
    frozen=True,
)
class Cart(Base): @@ type Cart
    """Lines like
def this(): are text.
    """

    owner: str = "" @@ variable owner

    @property
    def total(self): @@ function total
        return round(
            self.sum,
            ndigits=2, @@ key ndigits
        )

    @total.setter
    def total(self, value): @@ function total | setter
        match value:
            case None: @@ arm None
                pass

    @overload
    def get(self, key: int) -> str: ... @@ function get | (self, int) declaration

    async def get( @@ function get
        self, key
    ):
        pass
''',
    "cart.js": """\
import { @@ import ./tax
  rate,
} from "./tax";

/**
 * A cart.
 */
export class Cart { @@ type Cart
  static limit = 3; @@ variable limit
  get size() { @@ function size | get
    return 1;
  }
  async add (item) { @@ function add
    switch (item.kind) {
      case "gift": @@ arm gift
        break;
      default: @@ arm default
        break;
    }
  }
}

export const total = (cart) => { @@ function total
  const { lines } = cart; @@ variable from cart
};

module.exports = { @@ variable module.exports
  routes: [ @@ key routes
    { path: "/cart", exact: true }, @@ item path=/cart
  ],
};

describe("a cart", () => { @@ call describe a cart
  it('is empty', async () => { @@ call it is empty
    check();
  });
});
""",
    "cart.ts": """\
export interface Line { @@ type Line
  price?: number; @@ variable price
  name: string; @@ variable name
}
export function find(id: number): Line; @@ function find | (number) declaration
export function find(id: unknown): Line { @@ function find
  return lines[0];
}
@Injectable({
  providedIn: "root",
})
export class Shop { @@ type Shop
  @Input() open: boolean = true; @@ variable open
  constructor(private http: Http) { @@ function constructor
    start();
  }
}
""",
    "Cart.tsx": """\
export default function Cart({ lines }: Props) { @@ function Cart
  return (
    <form id="cart"> @@ element form id=cart
      <Field @@ element Field name=email
        name="email" @@ key name
        onChange={(event) => save(event)} @@ key onChange
      />
      <p>Don't wait</p> @@ element p
    </form>
  );
}
""",
    "cart.go": """\
package shop

import (
	"fmt" @@ import fmt
)

const (
	Limit = 3 @@ variable Limit
)

// Cart holds lines.
type Cart[T any] struct { @@ type Cart
	Lines []T `json:"lines"` @@ variable Lines
}

func (c *Cart[T]) String() string { @@ function Cart.String
	switch len(c.Lines) {
	case 0, 1: @@ arm 0, 1
		return fmt.Sprint("few")
	}
	return ""
}

func New() *Cart[int] { @@ function New
	return &Cart[int]{
		Lines: nil, @@ key Lines
	}
}
""",
    "cart.rs": """\
use std::io::{Read, Write}; @@ import std::io

/// A cart.
#[derive(Debug)]
pub struct Cart<'a> { @@ type Cart
    pub owner: &'a str, @@ variable owner
}

enum Kind { @@ type Kind
    Gift(u8), @@ variable Gift
}

impl<'a> Cart<'a> { @@ type impl Cart<a>
    pub extern "C" fn size<T>(&self) -> u8 @@ function size
    where
        T: Copy,
    {
        match self.kind {
            Kind::Gift(n) => n, @@ arm Kind::Gift(n)
        }
    }
}

impl Drop for Kind { @@ type impl Drop for Kind
    fn drop(&mut self) {} @@ function drop
}

cfg_net! {
    pub fn send() { @@ function send
        go();
    }
}
""",
    "Cart.java": """\
import java.util.List; @@ import java.util.List

public class Cart { @@ type Cart
    private final List<Line> lines; @@ variable lines

    Cart() { @@ function Cart | ()
        clear();
    }

    /** Adds one. */
    @Override
    @SuppressWarnings("all")
    public void add(final Line line) { @@ function add | (Line)
        lines.add(line);
    }

    public void add(Map<String, Line> more, @@ function add | (Map<String,Line>, int[])
                    int[] counts) throws Full {
        check();
    }

    enum Kind { @@ type Kind
        GIFT, @@ variable GIFT
    }
}
""",
    "cart.c": """\
#include <stdio.h> @@ import <stdio.h>
#define LIMIT 3 @@ variable LIMIT

typedef struct { @@ type cart
    int size; @@ variable size
} cart;

static char *name(cart *c); @@ function name | (cart*) declaration

static char * @@ function name
name(cart *c)
{
#ifdef FAST
    return 0;
#endif
}
""",
    "cart.cpp": """\
namespace shop { @@ type shop

class Cart { @@ type Cart
public:
    int size() const; @@ function size | () const declaration
private:
    int count_ = 0; @@ variable count_
};

Cart::Cart(const Owner &owner, int count = 1) @@ function Cart::Cart | (const Owner&, int)
    : count_(count) {
    clear();
}

template <typename T>
T &first(std::vector<T> &all) { @@ function first | (std::vector<T>&)
    return all[0];
}

}  // namespace shop
""",
    "Cart.cs": """\
using System.Linq; @@ import System.Linq

namespace Shop @@ type Shop
{
    public class Cart @@ type Cart
    {
        private int count; @@ variable count
        public string Owner { get; set; } @@ variable Owner

        [HttpPost("add")]
        public void Add(Line line, int times = 1) @@ function Add | (Line, int)
        {
            Check();
        }
    }
}
""",
    "cart.rb": """\
module Shop @@ type Shop
  class Cart < Base @@ type Cart
    RATES = { @@ variable RATES
      de: 19, @@ key de
    }

    def self.empty? @@ function self.empty?
      true
    rescue Error
      false
    end

    def add(line) @@ function add
      case line
      when nil @@ arm nil
        skip
      end
    end
  end
end

describe "a cart" do @@ call describe a cart
  check
end
""",
    "Cart.php": """\
<?php
use Shop\\Line; @@ import Shop\\Line

class Cart @@ type Cart
{
    private array $lines = []; @@ variable $lines

    #[Route('/cart')]
    public function rules(): array @@ function rules
    {
        return [
            'owner' => 'required', @@ key owner
        ];
    }
}
""",
    "Cart.kt": """\
import shop.Line @@ import shop.Line

class Cart( @@ type Cart
    val owner: String, @@ variable owner
) {
    private var count = 0 @@ variable count

    @Test
    fun add(line: Line, times: Int = 1) { @@ function add | (Line, Int)
        when (times) {
            1, 2 -> check() @@ arm 1, 2
        }
    }

    fun size(): Int = @@ function size | ()
        count

    companion object { @@ type Companion
        const val LIMIT = 3 @@ variable LIMIT
    }
}
""",
    "Cart.swift": """\
import Foundation @@ import Foundation

struct Cart { @@ type Cart
    var count = 0 @@ variable count

    init(count: Int) { @@ function init | (count:Int)
        check()
    }

    @discardableResult
    func add(_ line: Line, at index: Int) -> Bool { @@ function add | (_:Line, at:Int)
        return true
    }
}

extension Cart: Equatable { @@ type extension Cart
    static let limit = 3 @@ variable limit
}
""",
    "Cart.scala": """\
import scala.util.Try @@ import scala.util.Try

class Cart(owner: String) { @@ type Cart
  val limit = 3 @@ variable limit

  def add(line: Line): Int = line match { @@ function add | (Line)
    case Gift(n) => n @@ arm Gift(n)
  }
}

object Cart { @@ type object Cart
  def empty(): Cart = @@ function empty | ()
    new Cart("")
}
""",
    "cart.lua": """\
local M = { @@ variable M
  limit = 3, @@ key limit
}

-- Adds one.
function M:add(line) @@ function M:add
  if line then
    check()
  end
end

M.size = function() @@ function M.size
  return 1
end
""",
    "cart.sh": """\
#!/bin/sh
export LIMIT=3 @@ variable LIMIT

add() { @@ function add
  case "$1" in
    gift) @@ arm gift
      check
      ;;
  esac
}
""",
    "cart.html": """\
<html> @@ element html
<head> @@ element head
  <meta name="viewport" content="width=device-width"> @@ element meta name=viewport
  <style> @@ element style
    .cart { @@ rule .cart
      color: red; @@ key color
    }
  </style>
</head>
<body> @@ element body
  <div id="cart"> @@ element div id=cart
    <p>Don't wait (ever</p> @@ element p
  </div>
  <script> @@ element script
    function add(line) { @@ function add
      check();
    }
  </script>
</body>
</html>
""",
    "Cart.vue": """\
<template> @@ element template
  <Field @@ element Field name=email
    name="email" @@ key name
    @input="size < 3 && add()" @@ key @input
  />
</template>

<script> @@ element script
export default { @@ variable default
  methods: { @@ key methods
    add(line) { @@ function add
      check();
    },
  },
};
</script>
""",
    "Cart.svelte": """\
<script lang="ts"> @@ element script
  export let size: number; @@ variable size
</script>

{#if size}
  <p id="size">{size}</p> @@ element p id=size
{/if}

<style> @@ element style
  p { @@ rule p
    margin: 0; @@ key margin
  }
</style>
""",
    "pom.xml": """\
<?xml version="1.0"?>
<project> @@ element project
  <!-- Only for tests. -->
  <dependency> @@ element dependency artifactId=junit
    <artifactId>junit</artifactId> @@ element artifactId
  </dependency>
  <Reference Include="Shop" /> @@ element Reference Include=Shop
</project>
""",
    "cart.css": """\
@import "base.css"; @@ import base.css
a:hover, @@ rule a:hover, .cart>p
.cart > p {
  --gap: 2px; @@ key --gap
}
@media (min-width: 40em) { @@ rule @media (min-width:40em)
  * { @@ rule *
    margin: 0; @@ key margin
  }
}
""",
    "cart.scss": """\
@use "sass:math" as m; @@ import sass:math
$gap: 2px !default; @@ key $gap
@mixin pad($size) { @@ rule @mixin pad
  padding: $size; @@ key padding
}
.cart { @@ rule .cart
  &-#{$name}:hover { @@ rule &-#{$name}:hover
    color: red; @@ key color
  }
}
""",
    "cart.less": """\
@gap: 2px; @@ key @gap
.cart { @@ rule .cart
  margin: @gap; @@ key margin
}
""",
    "package.json": """\
{
  "name": "shop", @@ key name
  "scripts": { @@ key scripts
    "build": "tsc" @@ key build
  },
  "files": [ @@ key files
    "dist", @@ item dist
    { @@ item name=docs
      "name": "docs" @@ key name
    }
  ]
}
""",
    "ci.yml": """\
on: push @@ key on
# Every job runs on Linux.
jobs: @@ key jobs
  test: @@ key test
    steps: @@ key steps
    - uses: actions/checkout@v4 @@ item uses=actions/checkout
    # The slow part.
    - run: | @@ item name=Test
        echo: done
      name: Test @@ key name
    needs: @@ key needs
      - lint @@ item lint
""",
    "Cargo.toml": """\
edition = "2021" @@ key edition

# What it needs.
[dependencies] @@ key dependencies
serde = { version = "1" } @@ key serde
features = [ @@ key features
  "derive", @@ item derive
]

[[bin]] @@ item bin name=shop
name = "shop" @@ key name
""",
    "shop.sql": """\
-- One for each customer.
CREATE TABLE IF NOT EXISTS carts ( @@ type carts
  id BIGINT PRIMARY KEY, @@ column id
  owner TEXT NOT NULL @@ column owner
);
CREATE INDEX by_owner ON carts (owner); @@ variable by_owner
""",
    "README.md": """\
---
title: Shop
---
# Shop @@ section Shop

## Install ## @@ section Install

```sh
# not a heading
```

Use @@ section Use
---

Text.
""",
    "index.rst": """\
====
Shop @@ section Shop
====

Install @@ section Install
-------

Text.
""",
    "setup.cfg": """\
[options] @@ section options
; Not the tests.
packages = @@ key packages
    shop>=1
zip_safe: no @@ key zip_safe
""",
    ".env.local": "export PORT=80 @@ key PORT\nURL=http://shop/(a @@ key URL\nDEBUG= @@ key DEBUG\n",
    "requirements-dev.txt": "-r base.txt\nruff>=0.4 @@ key ruff\nuvicorn[standard] @@ key uvicorn\n",
    "Makefile": """\
CC ?= gcc @@ variable CC

# Everything.
build: main.o @@ section build
\tLANG=C $(CC) main.o
""",
    "Dockerfile": """\
FROM python:3.12 AS build @@ section build
ENV PORT=80 @@ key ENV PORT
RUN make
FROM alpine:3 @@ section alpine
CMD ["shop"] @@ key CMD
""",
    "cart.dart": """\
import 'line.dart'; @@ import line.dart

class Cart extends Base { @@ type Cart
  final int limit = 3; @@ variable limit

  @override
  Future<void> add(Line line) async { @@ function add
    if (line.gift) {
      check(line);
    }
  }
}
""",
    "cart.ex": """\
defmodule Shop.Cart do @@ type Shop.Cart
  @spec add(line) :: :ok
  def add(line) do @@ function add
    check(line)
  end
end
""",
    "main.tf": """\
resource "bucket" "logs" { @@ type resource bucket logs
  acl = "private" @@ key acl
}
""",
    "cart.proto": """\
message Cart { @@ type Cart
  repeated Line lines = 1; @@ variable lines
}
""",
}
