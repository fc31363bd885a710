#ifndef PERIPH_H
#define PERIPH_H

#include <stdint.h>

#define UART_BUF_SIZE 128
#define SPI_BUF_SIZE  64
#define I2C_BUF_SIZE  32

typedef enum {
    PERIPH_OK = 0,
    PERIPH_EBUSY,
    PERIPH_EINVAL,
} periph_err_t;

/* UART */
typedef struct {
    uint32_t speed;
    uint8_t  parity;
    uint8_t  irq;
    uint8_t  use_dma;
} uart_config_t;

periph_err_t uart_init(const uart_config_t *cfg);
periph_err_t uart_read(uint8_t *dst, uint16_t len);
periph_err_t uart_write(const uint8_t *src, uint16_t len);
void uart_close(void);

/* SPI */
typedef struct {
    uint32_t speed;
    uint8_t  mode;
    uint8_t  irq;
    uint8_t  use_dma;
} spi_config_t;

periph_err_t spi_init(const spi_config_t *cfg);
periph_err_t spi_read(uint8_t *dst, uint16_t len);
periph_err_t spi_write(const uint8_t *src, uint16_t len);
void spi_close(void);

/* I2C */
typedef struct {
    uint32_t speed;
    uint8_t  address;
    uint8_t  irq;
    uint8_t  use_dma;
} i2c_config_t;

periph_err_t i2c_init(const i2c_config_t *cfg);
periph_err_t i2c_read(uint8_t *dst, uint16_t len);
periph_err_t i2c_write(const uint8_t *src, uint16_t len);
void i2c_close(void);

#ifdef PERIPH_DEBUG
void periph_dump(void);
#else
#define periph_dump() ((void)0)
#endif

#endif /* PERIPH_H */
