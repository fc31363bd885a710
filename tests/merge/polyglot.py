"""For a file in each language: its text, a snippet, and the changes that the snippet makes."""

from tests.merge.support import after, before

CASES = {
    "retry.py": (
        """
        def fetch(client, url):
            response = client.get(url)
            response.raise_for_status()
            return response.json()


        def close(client):
            client.shutdown()
        """,
        """
        def fetch(client, url):
            response = client.get(url, timeout=5)
            response.raise_for_status()
            # ... existing code ...
        """,
        ("get(url)", "get(url, timeout=5)"),
    ),
    "timer.js": (
        """
        export class Timer {
          start() {
            this.began = Date.now();
          }

          stop() {
            const elapsed = Date.now() - this.began;
            return elapsed;
          }
        }
        """,
        """
          // ... existing code ...
          stop() {
            const elapsed = Date.now() - this.began;
            this.laps.push(elapsed);
            return elapsed;
          }
        """,
        before("    return elapsed", "    this.laps.push(elapsed);\n"),
    ),
    "user.ts": (
        """
        export interface User {
          id: number;
          name: string;
        }

        export function label(user: User): string {
          return user.name.trim();
        }
        """,
        """
        export interface User {
          id: number;
          email?: string;
          name: string;
        }
        // ... existing code ...
        """,
        before("  name: string", "  email?: string;\n"),
    ),
    "Banner.tsx": (
        """
        export const Banner = ({ title }: { title: string }) => (
          <section>
            <h1>{title}</h1>
            <Close />
          </section>
        );
        """,
        """
        // ... existing code ...
            <h1>{title}</h1>
            <p>Welcome back</p>
            <Close />
        // ... existing code ...
        """,
        before("    <Close", "    <p>Welcome back</p>\n"),
    ),
    "main.go": (
        """
        package main

        func run(path string) error {
        \tfile, err := os.Open(path)
        \tif err != nil {
        \t\treturn err
        \t}
        \treturn parse(file)
        }
        """,
        """
        // ... existing code ...
        \t\treturn err
        \t}
        \tdefer file.Close()
        \treturn parse(file)
        }
        """,
        before("\treturn parse", "\tdefer file.Close()\n"),
    ),
    "shape.rs": (
        """
        impl Shape {
            pub fn area(&self) -> f64 {
                match self {
                    Shape::Circle(r) => PI * r * r,
                    Shape::Rect(w, h) => w * h,
                }
            }
        }
        """,
        """
        // ... existing code ...
                    Shape::Circle(r) => PI * r * r,
                    Shape::Square(side) => side * side,
                    Shape::Rect(w, h) => w * h,
        // ... existing code ...
        """,
        before("            Shape::Rect", "            Shape::Square(side) => side * side,\n"),
    ),
    "Account.java": (
        """
        public class Account {
            private long balance;

            public void deposit(long amount) {
                balance += amount;
            }

            public long balance() {
                return balance;
            }
        }
        """,
        """
        public class Account {
            // ... existing fields ...

            public void deposit(long amount) {
                requirePositive(amount);
                balance += amount;
            }

            // ... other methods ...
        }
        """,
        before("        balance +=", "        requirePositive(amount);\n"),
    ),
    "buffer.c": (
        """
        #include <stdlib.h>

        void buffer_free(struct buffer *buffer)
        {
            free(buffer->data);
            buffer->size = 0;
        }
        """,
        """
        /* ... existing code ... */
            free(buffer->data);
            buffer->data = NULL;
            buffer->size = 0;
        /* ... existing code ... */
        """,
        before("    buffer->size", "    buffer->data = NULL;\n"),
    ),
    "stack.cpp": (
        """
        namespace util {

        int Stack::pop() {
          int top = items_.back();
          items_.pop_back();
          return top;
        }

        }  // namespace util
        """,
        """
        // ... existing code ...
        int Stack::pop() {
          assert(!items_.empty());
          int top = items_.back();
          // ... existing code ...
        }
        """,
        before("  int top", "  assert(!items_.empty());\n"),
    ),
    "Mailer.cs": (
        """
        public class Mailer
        {
            public void Send(Message message)
            {
                client.Connect();
                client.Deliver(message);
            }
        }
        """,
        """
            public void Send(Message message)
            {
                // ... existing code ...
                client.Deliver(message);
                log.Info("sent");
            }
        """,
        after("Deliver(message);\n", '        log.Info("sent");\n'),
    ),
    "post.rb": (
        """
        class Post
          def publish
            self.published = true
            save
          end

          def slug
            title.parameterize
          end
        end
        """,
        """
        class Post
          def publish
            return if draft?
            self.published = true
            # ... existing code ...
          end
          # ... existing code ...
        end
        """,
        after("  def publish\n", "    return if draft?\n"),
    ),
    "cart.php": (
        """
        <?php

        function total(array $items): int
        {
            $prices = array_column($items, 'price');
            return array_sum($prices);
        }
        """,
        """
        // ... existing code ...
            $prices = array_column($items, 'price');
            $prices = array_filter($prices);
            return array_sum($prices);
        // ... existing code ...
        """,
        before("    return", "    $prices = array_filter($prices);\n"),
    ),
    "Greeter.kt": (
        """
        class Greeter(private val name: String) {
            fun greet() {
                val text = "Hello, $name"
                println(text)
            }
        }
        """,
        """
            fun greet() {
                val text = "Good morning, $name"
                println(text)
                // ... existing code ...
        """,
        ("Hello", "Good morning"),
    ),
    "Counter.swift": (
        """
        struct Counter {
            var count = 0

            mutating func reset() {
                count = 0
                history.removeAll()
            }
        }
        """,
        """
        // ... existing code ...
                history.removeAll()
                delegate?.didReset()
            }
        }
        """,
        after("removeAll()\n", "        delegate?.didReset()\n"),
    ),
    "Words.scala": (
        """
        object Words {
          def count(text: String): Int = {
            val words = text.split(" ")
            words.length
          }
        }
        """,
        """
        object Words {
          def count(text: String): Int = {
            val words = text.trim.split(" ")
            words.length
          }
          // ... existing code ...
        }
        """,
        ("text.split", "text.trim.split"),
    ),
    "player.lua": (
        """
        local function hit(player, damage)
          player.health = player.health - damage
          if player.health <= 0 then
            respawn(player)
          end
        end
        """,
        """
        -- ... existing code ...
          if player.health <= 0 then
            play_sound("defeat")
            respawn(player)
          end
        -- ... existing code ...
        """,
        before("    respawn", '    play_sound("defeat")\n'),
    ),
    "deploy.sh": (
        """
        #!/bin/sh
        set -e

        for host in $HOSTS; do
          scp app.tar "$host:"
          ssh "$host" ./restart
        done
        """,
        """
        # ... existing code ...
        for host in $HOSTS; do
          echo "deploying to $host"
          scp app.tar "$host:"
        # ... existing code ...
        """,
        before("  scp", '  echo "deploying to $host"\n'),
    ),
    "index.html": (
        """
        <html>
          <head>
            <title>Shop</title>
          </head>
          <body>
            <h1>Welcome</h1>
          </body>
        </html>
        """,
        """
          <head>
            <title>Shop</title>
            <link rel="stylesheet" href="site.css">
          </head>
          <!-- ... existing code ... -->
        """,
        before("  </head>", '    <link rel="stylesheet" href="site.css">\n'),
    ),
    "site.css": (
        """
        .button {
          color: navy;
          padding: 4px;
        }

        .link {
          color: navy;
          text-decoration: none;
        }
        """,
        """
        /* ... existing code ... */
        .link {
          color: teal;
          text-decoration: none;
        }
        """,
        ("navy;\n  text", "teal;\n  text"),
    ),
    "menu.scss": (
        """
        .menu {
          display: flex;
          gap: $gap;
          &:hover {
            color: red;
          }
        }
        """,
        """
        .menu {
          display: flex;
          flex-wrap: wrap;
          gap: $gap;
          // ... existing code ...
        """,
        before("  gap:", "  flex-wrap: wrap;\n"),
    ),
    "pom.xml": (
        """
        <project>
          <groupId>shop</groupId>
          <version>1.0</version>
          <name>Shop</name>
        </project>
        """,
        """
        <!-- ... existing code ... -->
          <groupId>shop</groupId>
          <packaging>jar</packaging>
          <version>1.0</version>
        <!-- ... existing code ... -->
        """,
        before("  <version>", "  <packaging>jar</packaging>\n"),
    ),
    "schema.sql": (
        """
        CREATE TABLE carts (
          id INTEGER PRIMARY KEY,
          owner TEXT NOT NULL,
          total INTEGER
        );
        """,
        """
        CREATE TABLE carts (
          id INTEGER PRIMARY KEY,
          coupon TEXT,
          owner TEXT NOT NULL,
          -- ... existing code ...
        """,
        before("  owner", "  coupon TEXT,\n"),
    ),
    "package.json": (
        """
        {
          "name": "shop",
          "scripts": {
            "build": "tsc",
            "test": "vitest"
          },
          "license": "MIT"
        }
        """,
        """
        {
          // ... existing code ...
          "scripts": {
            "build": "tsc",
            "test": "vitest",
            "lint": "eslint ."
          },
          // ... existing code ...
        }
        """,
        after('"vitest"', ',\n    "lint": "eslint ."'),
    ),
    "compose.yaml": (
        """
        services:
          web:
            image: shop/web
            restart: always
          worker:
            image: shop/worker
            restart: always
        """,
        """
        # ... existing code ...
          worker:
            image: shop/worker
            restart: on-failure
        """,
        ("worker\n    restart: always", "worker\n    restart: on-failure"),
    ),
    "Cargo.toml": (
        """
        [package]
        name = "shop"

        [dependencies]
        anyhow = "1"
        tokio = "1"
        """,
        """
        # ... existing code ...
        [dependencies]
        anyhow = "1"
        serde = "1"
        tokio = "1"
        """,
        before("tokio", 'serde = "1"\n'),
    ),
    "site.conf": (
        """
        server {
            listen 80;
            location /api {
                proxy_pass http://api;
            }
        }
        """,
        """
        # ... existing code ...
            location /api {
                proxy_read_timeout 60s;
                proxy_pass http://api;
            }
        # ... existing code ...
        """,
        before("        proxy_pass", "        proxy_read_timeout 60s;\n"),
    ),
    "checklist.txt": (
        """
        Before a release (any release:

        Run the tests.
        Tag the commit.
        Upload the wheel.
        """,
        """
        ... existing text ...
        Run the tests.
        Write the changelog.
        Tag the commit.
        ... existing text ...
        """,
        before("Tag the", "Write the changelog.\n"),
    ),
}
