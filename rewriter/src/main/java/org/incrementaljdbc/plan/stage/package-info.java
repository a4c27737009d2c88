/** The stages of a table. Each takes the changes of its inputs, and gives a program that brings one table up to date. */
@NullMarked
package org.incrementaljdbc.plan.stage;

import org.jspecify.annotations.NullMarked;
