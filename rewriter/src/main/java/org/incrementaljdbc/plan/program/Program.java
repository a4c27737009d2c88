package org.incrementaljdbc.plan.program;

import java.util.List;

/**
 * One part of a run, such as the refresh of one stage. Making it sends nothing to the database.
 *
 * @param name what it is for, in a few words
 * @param results the work tables in which it leaves the changes that it found
 */
public record Program(String name, List<Instruction> instructions, List<String> results) {
    public Program {
        instructions = List.copyOf(instructions);
    }
}
