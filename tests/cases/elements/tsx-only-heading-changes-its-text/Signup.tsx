import { useState } from "react";
import { register } from "./api";

interface Props {
  onDone: () => void;
}

export function Signup({ onDone }: Props) {
  const [name, setName] = useState("");
  const [email, setEmail] = useState("");
  const [password, setPassword] = useState("");
  const [error, setError] = useState("");

  const handleSubmit = async (e: React.FormEvent) => {
    e.preventDefault();
    const res = await register({ name, email, password });
    if (res.ok) {
      onDone();
    } else {
      setError(res.message);
    }
  };

  return (
    <form onSubmit={handleSubmit}>
      <h1>Create account</h1>
      <div className="field">
        <label htmlFor="name">Name</label>
        <input
          id="name"
          type="text"
          value={name}
          onChange={(e) => setName(e.target.value)}
        />
      </div>
      <div className="field">
        <label htmlFor="email">Email</label>
        <input
          id="email"
          type="text"
          value={email}
          onChange={(e) => setEmail(e.target.value)}
        />
      </div>
      <div className="field">
        <label htmlFor="password">Password</label>
        <input
          id="password"
          type="password"
          value={password}
          onChange={(e) => setPassword(e.target.value)}
        />
      </div>
      {error && <p className="error">{error}</p>}
      <button type="submit">Sign up</button>
      <p className="hint">
        Have an account? <a href="/login">Log in</a>
      </p>
    </form>
  );
}
