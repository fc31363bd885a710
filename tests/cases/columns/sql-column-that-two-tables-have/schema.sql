CREATE TABLE authors (
    id SERIAL PRIMARY KEY,
    name VARCHAR(80) NOT NULL,
    created_at TIMESTAMP NOT NULL
);

CREATE TABLE books (
    id SERIAL PRIMARY KEY,
    author_id INTEGER REFERENCES authors (id),
    name VARCHAR(80) NOT NULL,
    created_at TIMESTAMP NOT NULL
);

CREATE INDEX books_by_author ON books (author_id);
