const config = {
  name: "kiosk",
  server: {
    host: "localhost",
    tls: {
      enabled: true,
      minVersion: "1.1",
    },
  },
  retries: 3,
};

export default config;
