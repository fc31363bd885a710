const express = require('express');
const db = require('./db');
const auth = require('./auth');

const app = express();
app.use(express.json());

// 사용자 API
app.get('/users', async (req, res) => {
  const rows = await db.users.findAll();
  res.json(rows);
});

app.post('/users', async (req, res) => {
  const row = await db.users.create(req.body);
  res.json(row);
});

app.delete('/users/:id', async (req, res) => {
  const row = await db.users.findByPk(req.params.id);
  if (!row) {
    return res.status(404).json({ error: '없음' });
  }
  await row.destroy();
  res.json({ ok: true });
});

// 게시글 API
app.get('/posts', async (req, res) => {
  const rows = await db.posts.findAll();
  res.json(rows);
});

app.post('/posts', async (req, res) => {
  const row = await db.posts.create(req.body);
  res.json(row);
});

app.delete('/posts/:id', async (req, res) => {
  const row = await db.posts.findByPk(req.params.id);
  if (!row) {
    return res.status(404).json({ error: '없음' });
  }
  await row.destroy();
  res.json({ ok: true });
});

// 댓글 API
app.get('/comments', async (req, res) => {
  const rows = await db.comments.findAll();
  res.json(rows);
});

app.post('/comments', async (req, res) => {
  const row = await db.comments.create(req.body);
  res.json(row);
});

app.delete('/comments/:id', async (req, res) => {
  const row = await db.comments.findByPk(req.params.id);
  if (!row) {
    return res.status(404).json({ error: '없음' });
  }
  await row.destroy();
  res.json({ ok: true });
});

// 태그 API
app.get('/tags', async (req, res) => {
  const rows = await db.tags.findAll();
  res.json(rows);
});

app.post('/tags', async (req, res) => {
  const row = await db.tags.create(req.body);
  res.json(row);
});

app.delete('/tags/:id', async (req, res) => {
  const row = await db.tags.findByPk(req.params.id);
  if (!row) {
    return res.status(404).json({ error: '없음' });
  }
  await row.destroy();
  res.json({ ok: true });
});

app.listen(3000);
