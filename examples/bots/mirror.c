/* The line protocol in C: plays the opponent's last shape. Build it with `cc -o mirror mirror.c`. */
#include <stdio.h>

int main(void) {
    static char line[65536], shape[256];
    while (fgets(line, sizeof line, stdin)) {
        if (sscanf(line, "new %*s %*s %*s %*s %255s", shape) == 1 ||
            sscanf(line, "round %*s %255s", shape) == 1) {
            puts(shape);
            fflush(stdout);
        }
    }
    return 0;
}
