/* A stack machine exercises static variables, a switch in a loop, and small functions that push and pop. */
#include <stdio.h>

enum { PUSH, LOAD, STORE, ADD, MULTIPLY, REMAINDER, LESS, JUMP_IF, HALT };

int code[] = {LOAD, 1,    PUSH, 31,  MULTIPLY, LOAD, 0,    ADD, PUSH, 10007, REMAINDER, STORE,   1, LOAD,
              0,    PUSH, 1,    ADD, STORE,    0,    LOAD, 0,   PUSH, 5000,  LESS,      JUMP_IF, 0, HALT};
int stack[16], top, pc, memory[2];

void push(int value)
{
    stack[top++] = value;
}

int pop(void)
{
    return stack[--top];
}

void run(void)
{
    int right;
    for (pc = 0;;) {
        switch (code[pc++]) {
        case PUSH: push(code[pc++]); break;
        case LOAD: push(memory[code[pc++]]); break;
        case STORE: memory[code[pc++]] = pop(); break;
        case ADD:
            right = pop();
            push(pop() + right);
            break;
        case MULTIPLY:
            right = pop();
            push(pop() * right);
            break;
        case REMAINDER:
            right = pop();
            push(pop() % right);
            break;
        case LESS:
            right = pop();
            push(pop() < right);
            break;
        case JUMP_IF: pc = pop() ? code[pc] : pc + 1; break;
        default: return;
        }
    }
}

int main(void)
{
    for (int round = 0; round < 50; round++) {
        memory[0] = 0;
        run();
    }
    printf("%d\n", memory[1]);
    return 0;
}
