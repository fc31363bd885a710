import { useEffect, useRef, useState } from "react";
import { search } from "./api";

export default function Search({ onSelect }) {
  const [query, setQuery] = useState("");
  const [items, setItems] = useState([]);
  const [loading, setLoading] = useState(false);
  const [open, setOpen] = useState(false);
  const [active, setActive] = useState(0);
  const inputRef = useRef(null);

  useEffect(() => {
    inputRef.current.focus();
  }, []);

  useEffect(() => {
    if (!query) return;
    setLoading(true);
    search(query).then((data) => {
      setItems(data);
      setLoading(false);
    });
  }, [query]);

  useEffect(() => {
    const close = () => setOpen(false);
    window.addEventListener("resize", close);
  }, []);

  useEffect(() => {
    console.log("items", items);
  }, [items]);

  const handleChange = (e) => {
    setQuery(e.target.value);
    setOpen(true);
  };

  const handleClear = () => {
    setQuery("");
    setOpen(false);
  };

  const handleKey = (e) => {
    switch (e.key) {
      case "ArrowDown":
        setActive((i) => i + 1);
        break;
      case "ArrowUp":
        setActive((i) => i - 1);
        break;
      default:
        break;
    }
  };

  return (
    <div className="search">
      <input
        ref={inputRef}
        value={query}
        onChange={handleChange}
        onKeyDown={handleKey}
      />
      <button type="button" onClick={handleClear}>
        Clear
      </button>
      {loading && <p>Loading...</p>}
      {open && (
        <ul>
          {items.map((item, i) => (
            <li key={item.id} aria-selected={i === active}>
              <a onClick={() => onSelect(item)}>{item.name}</a>
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
