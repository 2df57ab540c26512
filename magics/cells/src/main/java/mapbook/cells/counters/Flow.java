package mapbook.cells.counters;

import static j2html.TagCreator.b;
import static j2html.TagCreator.div;
import static org.apache.hadoop.mapreduce.TaskCounter.COMBINE_INPUT_RECORDS;
import static org.apache.hadoop.mapreduce.TaskCounter.MAP_INPUT_RECORDS;
import static org.apache.hadoop.mapreduce.TaskCounter.MAP_OUTPUT_BYTES;
import static org.apache.hadoop.mapreduce.TaskCounter.MAP_OUTPUT_RECORDS;
import static org.apache.hadoop.mapreduce.TaskCounter.REDUCE_INPUT_GROUPS;
import static org.apache.hadoop.mapreduce.TaskCounter.REDUCE_INPUT_RECORDS;
import static org.apache.hadoop.mapreduce.TaskCounter.REDUCE_SHUFFLE_BYTES;
import static org.apache.hadoop.mapreduce.lib.input.FileInputFormatCounter.BYTES_READ;
import static org.apache.hadoop.mapreduce.lib.output.FileOutputFormatCounter.BYTES_WRITTEN;

import j2html.tags.DomContent;
import j2html.tags.specialized.DivTag;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import mapbook.cells.view.Figures;
import mapbook.cells.view.Look;
import mapbook.cells.view.Piece;
import mapbook.jobs.model.JobCounters;
import mapbook.jobs.model.JobSnapshot;

/** How many records and bytes passed each phase, from left to right. */
final class Flow {
  private static final int BAR = 96;

  private Flow() {}

  /**
   * @param reachedBy the phase that leads here
   * @param bytes 0 where Hadoop has not counted them
   */
  private record Station(String reachedBy, String name, long records, long bytes) {}

  static Piece of(JobSnapshot job) {
    List<Station> stations = stations(job);
    long most = Math.max(1, stations.stream().mapToLong(Station::records).max().orElse(0));
    DivTag strip = div().withStyle("display:flex;flex-wrap:wrap;margin:8px 0 0;font-size:13px");
    for (Station station : stations) {
      if (!station.reachedBy.isEmpty()) {
        strip.with(arrow(station.reachedBy));
      }
      strip.with(
          div(
              div(b(Figures.count(station.records)), Look.muted(" " + station.name))
                  .withStyle("white-space:nowrap"),
              div(Bars.bar(0, (double) station.records / most, Look.ACCENT))
                  .withStyle("width:" + BAR + "px"),
              div(station.bytes == 0 ? "" : Figures.bytes(station.bytes))
                  .withStyle("font-size:11px;margin:1px 0 4px;" + Look.MUTED)));
    }
    String text =
        stations.stream()
            .map(station -> Figures.count(station.records) + " " + station.name)
            .collect(Collectors.joining(" → "));
    return new Piece(strip, text);
  }

  private static List<Station> stations(JobSnapshot job) {
    JobCounters counters = job.counters();
    long read = counters.get(MAP_INPUT_RECORDS);
    List<Station> stations = new ArrayList<>();
    stations.add(
        new Station("", read == 1 ? "record in" : "records in", read, counters.get(BYTES_READ)));
    boolean reduces = job.plan().reduces() > 0;
    if (reduces) {
      String by = counters.get(COMBINE_INPUT_RECORDS) > 0 ? "combine" : "shuffle";
      stations.add(
          new Station(
              "map", "mapped", counters.get(MAP_OUTPUT_RECORDS), counters.get(MAP_OUTPUT_BYTES)));
      stations.add(
          new Station(
              by,
              "shuffled",
              counters.get(REDUCE_INPUT_RECORDS),
              counters.get(REDUCE_SHUFFLE_BYTES)));
      long keys = counters.get(REDUCE_INPUT_GROUPS);
      stations.add(new Station("group", keys == 1 ? "key" : "keys", keys, 0));
    }
    stations.add(
        new Station(
            reduces ? "reduce" : "map", "out", job.recordsOut(), counters.get(BYTES_WRITTEN)));
    return stations;
  }

  private static DomContent arrow(String phase) {
    return div(phase + " →")
        .withStyle("padding:15px 10px 0;font-size:11px;white-space:nowrap;" + Look.MUTED);
  }
}
