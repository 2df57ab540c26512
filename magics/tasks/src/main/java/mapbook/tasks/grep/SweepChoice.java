package mapbook.tasks.grep;

/** Chooses, by the work that earlier blocks took, between a sweep and a look at single lines. */
final class SweepChoice {
  /** What these cost, where sweeping a byte costs 1 more than searching it. */
  private static final int LINE = 95;

  private static final int AUTOMATON_BYTE = 4;

  private static final int BLOCKS_A_SAMPLE = 128;

  private int blocks;
  private long linesDecided;
  private long earlierWork;
  private int earlierSteps;
  private int lastSweepCost = 1;
  private double sampledCost;
  private boolean sweeps;

  void countLine() {
    linesDecided++;
  }

  /** Whether to sweep the next block, which would cost this much. */
  boolean sweeps(Automaton automaton, int sweepCost) {
    long work = LINE * linesDecided + AUTOMATON_BYTE * automaton.bytesRead();
    double cost = (double) (work - earlierWork) / lastSweepCost;
    boolean learning = automaton.stepsLearnt() > earlierSteps;
    earlierWork = work;
    earlierSteps = automaton.stepsLearnt();
    lastSweepCost = sweepCost;
    int sinceSample = blocks++ % BLOCKS_A_SAMPLE;
    if (sinceSample == 1) {
      sampledCost = cost;
      sweeps = cost > 1;
    } else {
      sweeps &= sinceSample > 0 && (learning || 1 + cost < sampledCost);
    }
    return sweeps;
  }
}
