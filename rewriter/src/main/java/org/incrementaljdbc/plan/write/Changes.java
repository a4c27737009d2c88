package org.incrementaljdbc.plan.write;

import java.util.List;
import org.incrementaljdbc.plan.program.Instruction;

/**
 * The changes that were found for one input.
 *
 * @param apply what writes them to the helper table that holds the input's rows, if one does
 */
public record Changes(Delta delta, List<Instruction> apply) {}
