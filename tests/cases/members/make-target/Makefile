CFLAGS = -O2 -Wall

all: sundial

sundial: main.o clock.o
	$(CC) $(CFLAGS) -o $@ $^

test: sundial
	./run-tests.sh

clean:
	rm -f sundial *.o
