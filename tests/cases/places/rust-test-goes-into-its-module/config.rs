use serde::Deserialize;
use std::time::Duration;

#[derive(Debug, Deserialize)]
pub struct ServerConfig {
    pub host: String,
    pub port: u16,
    pub timeout: Duration,
}

impl Default for ServerConfig {
    fn default() -> Self {
        Self {
            host: "localhost".into(),
            port: 8080,
            timeout: Duration::from_secs(30),
        }
    }
}

impl ServerConfig {
    pub fn url(&self) -> String {
        format!("http://{}:{}", self.host, self.port)
    }
}

#[derive(Debug, Deserialize)]
pub struct DatabaseConfig {
    pub host: String,
    pub port: u16,
    pub timeout: Duration,
}

impl Default for DatabaseConfig {
    fn default() -> Self {
        Self {
            host: "localhost".into(),
            port: 5432,
            timeout: Duration::from_secs(30),
        }
    }
}

impl DatabaseConfig {
    pub fn url(&self) -> String {
        format!("postgres://{}:{}", self.host, self.port)
    }
}

#[derive(Debug, Deserialize)]
pub struct CacheConfig {
    pub host: String,
    pub port: u16,
    pub timeout: Duration,
}

impl Default for CacheConfig {
    fn default() -> Self {
        Self {
            host: "localhost".into(),
            port: 6379,
            timeout: Duration::from_secs(30),
        }
    }
}

impl CacheConfig {
    pub fn url(&self) -> String {
        format!("redis://{}:{}", self.host, self.port)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn server_port() {
        let cfg = ServerConfig::default();
        assert_eq!(cfg.port, 8080);
    }
}
