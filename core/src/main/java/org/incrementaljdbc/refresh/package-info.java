/** Builds a table and brings it up to date: observes the sources, runs the plan's steps and saves the positions. */
@NullMarked
package org.incrementaljdbc.refresh;

import org.jspecify.annotations.NullMarked;
