const express = require('express');
const cors = require('cors');
const db = require('./db');
const auth = require('./auth');

const app = express();

app.use(cors());
app.use(express.json());

app.get('/api/notes', async (req, res) => {
  try {
    const notes = await db.notes.all();
    res.json(notes);
  } catch (err) {
    res.status(500).json({ error: err.message });
  }
});

app.get('/api/notes/:id', async (req, res) => {
  try {
    const note = await db.notes.find(req.params.id);
    res.json(note);
  } catch (err) {
    res.status(500).json({ error: err.message });
  }
});

app.post('/api/notes', auth, async (req, res) => {
  try {
    const note = await db.notes.create(req.body);
    res.status(201).json(note);
  } catch (err) {
    res.status(500).json({ error: err.message });
  }
});

app.delete('/api/notes/:id', async (req, res) => {
  try {
    await db.notes.remove(req.params.id);
    res.status(204).end();
  } catch (err) {
    res.status(500).json({ error: err.message });
  }
});

app.get('/debug', (req, res) => {
  res.json(process.versions);
});

app.use((req, res) => {
  res.status(404).json({ error: 'Not found' });
});

app.get('/health', (req, res) => {
  res.send('ok');
});

const PORT = 3000;
app.listen(PORT, () => {
  console.log(`Listening on ${PORT}`);
});
