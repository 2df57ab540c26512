/**
 * A sort and a shuffle, at Hadoop's two plug points for them.
 *
 * <p>{@link mapbook.tasks.shuffle.GroupingCollector} gathers equal keys by hash, sorts only the
 * distinct ones, and appends sorted runs to one file. {@link mapbook.tasks.shuffle.LocalShuffle}
 * merges the runs of all maps straight into the reducer, so a record is written once and read once.
 * On a cluster, Hadoop's own shuffle fetches the runs, merged into its format.
 */
package mapbook.tasks.shuffle;
