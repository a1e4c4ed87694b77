# frozen_string_literal: true

# Plays a Ruby bot over the line protocol, as the plan that `plan.rs` describes says. Its arguments
# are the plan's folder, the bot's file, and the adapter's if there is one.
module RoshamboHost
  FOLDER, FILE, ADAPTER = ARGV.slice!(0..-1)
  PLAN = File.readlines(File.join(FOLDER, "plan"), chomp: true).map { |line| line.split("\t") }.group_by(&:shift)
  MAIN = TOPLEVEL_BINDING.receiver
  SHAPE_MARK = 128
  # The length of a round's line. No line is shorter, so reading this much never takes two.
  ROUND_BYTES = 3
  # A fork's heap starts with room for this many new objects.
  SPARE_OBJECTS = 12_000

  # The bot reads nothing, and prints to stderr.
  INCOMING = $stdin.dup
  OUTGOING = $stdout.dup
  $stdin.reopen(File::NULL)
  $stdout.reopen($stderr)
  $stdout.sync = true

  def self.rows(key)
    PLAN.fetch(key, [])
  end

  def self.row(key)
    rows(key).first || []
  end

  def self.literal(text)
    rest = text[1..]
    case text[0]
    when ":" then rest.to_sym
    when "'" then rest
    when "#" then { "true" => true, "false" => false }.fetch(rest) { number(rest) }
    end
  end

  def self.as_line(text)
    "#{text.scrub.split.join(" ")[0, 500]}\n"
  end

  def self.number(text)
    Integer(text, 10, exception: false) || Float(text, exception: false)
  end

  SPELLING, OUTCOMES, FIRST = %w[spelling outcomes first].map { |key| row(key).map { |text| literal(text) } }
  # The shapes that each shape beats.
  BEATS = {}
  # The reply for each answer so far.
  REPLIES = Hash.new { |replies, move| replies[move] = as_line("move #{move.nil? ? "nil" : move}").freeze }

  # Chance that the bot leaves unseeded comes from the match's seed too.
  module SeededNew
    def initialize(seed = Random.rand(1 << 62))
      super
    end
  end

  # As above, for `srand`.
  module SeededAgain
    def srand(seed = Random.rand(1 << 62))
      super
    end
  end

  # What a parameter such as `rng` gets.
  class Generator < Random
    alias next_int rand
    alias next_float rand
  end

  # RubyGems takes longer to load than many matches do, so that waits until a library is missing.
  module GemsOnDemand
    private

    def require(name)
      super
    rescue LoadError
      raise if defined?(::Gem)

      super("rubygems")
      retry
    end
  end

  # One match of a freshly loaded bot.
  class Match
    def initialize(seed, line)
      _, _, _, _, length, *@shapes = line.split
      seed_with(seed)
      @main = MAIN
      @scope = Object
      @length = length.to_i.nonzero? || RoshamboHost.row("length")[0].to_i
      @mine = []
      @theirs = []
      @learners = []
    end

    def load(code)
      code.each { |part| part.is_a?(String) ? stand_in_for(part) : part.eval }
      name = RoshamboHost.row("entry")[0]
      entry = name ? entry_named(name) : @main
      @choose = ADAPTER ? adapted(entry) : planned(entry)
    end

    # Answers each request, and returns the line that starts the next match.
    def play
      # One string serves all rounds, since a new one for each would fill pages that the fork must copy.
      request = +""
      while OUTGOING.syswrite(REPLIES[@choose.call]) && INCOMING.read(ROUND_BYTES, request)
        if (first = request.getbyte(0)) >= SHAPE_MARK
          learn(first, request.getbyte(1))
        elsif (line = request + INCOMING.gets) != "again\n"
          return line.start_with?("new ") ? line : RoshamboHost.next_match
        end
      end
    end

    private

    def seed_with(seed)
      Random.srand(seed)
    end

    def learn(mine, theirs)
      @mine << (mine - SHAPE_MARK)
      @theirs << (theirs - SHAPE_MARK)
      @learners.each(&:call) unless @learners.empty?
    end

    def entry_named(name)
      name.match?(/\A[[:upper:]]/) ? @scope.const_get(name.gsub(".", "::")) : @main.method(name)
    end

    # For a contest's base class that is not at hand.
    def stand_in_for(name)
      return if Object.const_defined?(name)

      Object.const_set(name, Class.new { define_method(:initialize) { |*| } })
    end

    def planned(entry)
      roles = RoshamboHost.rows("make").first
      bot = roles ? call_of(entry, "new", *roles).call : entry
      starters, @learners, (choose,) = %w[start learn choose].map do |key|
        RoshamboHost.rows(key).map { |call| call_of(bot, *call) }
      end
      starters.each(&:call)
      choose
    end

    def adapted(entry)
      if entry.equal?(MAIN)
        names = RoshamboHost.row("names").select { |name| Object.private_method_defined?(name) }
        names.each { |name| MAIN.singleton_class.send(:public, name) }
      end
      choose = MAIN.__send__(:adapt, entry)
      raise TypeError, "the adapter's adapt(bot) gave #{choose.inspect}, and not a lambda" unless choose.respond_to?(:call)

      mine, theirs = %w[my-moves their-moves].map { |role| argument(role) }
      -> { choose.call(mine.call, theirs.call) }
    end

    def call_of(receiver, name, *roles)
      name = name.to_sym
      keywords, others = roles.partition { |role| role.match?(/\A\w+=/) }
      values = others.map { |role| argument(role) }
      return positional(receiver, name, values) if keywords.empty?

      named = keywords.map { |role| role.split("=", 2) }.to_h { |key, role| [key.to_sym, argument(role)] }
      -> { receiver.__send__(name, *values.map(&:call), **named.transform_values(&:call)) }
    end

    # The usual few arguments are spelt out, since a list of them takes longer than a simple move.
    def positional(receiver, name, values)
      first, second = values
      case values.size
      when 0 then -> { receiver.__send__(name) }
      when 1 then -> { receiver.__send__(name, first.call) }
      when 2 then -> { receiver.__send__(name, first.call, second.call) }
      else -> { receiver.__send__(name, *values.map(&:call)) }
      end
    end

    def argument(role)
      moves = role.start_with?("my") ? @mine : @theirs
      case role
      when "my-last", "their-last" then -> { copy(moves.empty? ? FIRST[0] : SPELLING[moves.last]) }
      when "my-moves", "their-moves" then growing([], moves)
      when "my-letters", "their-letters" then growing(+"", moves)
      when "outcome" then -> { moves.empty? ? FIRST[0] : OUTCOMES[outcome] }
      when "won" then -> { !moves.empty? && outcome.zero? }
      when "round-from-0" then -> { moves.size }
      when "round-from-1" then -> { moves.size + 1 }
      when "length" then -> { @length }
      when "random-number" then -> { Random.rand }
      when "random-source" then Generator.new.then { |random| -> { random } }
      else -> { RoshamboHost.literal(role) }
      end
    end

    # One list or string serves the whole match, unless the bot changes its length or may rearrange it.
    def growing(lent, moves)
      size = 0
      is_copied = RoshamboHost.rows("rearranges").any?
      # As `copy`, but decided once.
      is_text = lent.is_a?(Array) && SPELLING[0].is_a?(String)
      lambda do
        lent, size = lent.class.new, 0 if is_copied || lent.size != size
        while size < moves.size
          move = SPELLING[moves[size]]
          lent << (is_text ? move * 1 : move)
          size += 1
        end
        lent
      end
    end

    # The bot may change a string that it is given. `dup` would take six times as long.
    def copy(move)
      move.is_a?(String) ? move * 1 : move
    end

    # 0 for a win, 1 for a loss and 2 for a draw.
    def outcome
      mine, theirs = @shapes.values_at(@mine.last, @theirs.last)
      [BEATS[mine].include?(theirs), BEATS[theirs].include?(mine), true].index(true)
    end
  end

  class << self
    def serve
      line = next_match
      preload
      while line
        # Without forks, the runner starts a new host for the next match.
        return play(line) unless Process.respond_to?(:fork)

        line = play_in_fork(line)
      end
    end

    def next_match
      INCOMING.each_line do |line|
        word, winner, *losers = line.split
        return line if word == "new"

        BEATS[winner] = losers if word == "beats"
      end
      nil
    end

    private

    # Does the work that all matches can share. Any error is left for each match to report.
    def preload
      row("libraries").each { |name| ignoring_errors { MAIN.__send__(:require, name) } }
      $LOAD_PATH.push(File.dirname(FILE), *row("folders"))
      ignoring_errors { code }
      # Otherwise each fork would soon collect rubbish, and copy every page to do so.
      Array.new(SPARE_OBJECTS) { Object.new }.clear
      GC.start
    end

    def ignoring_errors
      yield
    rescue StandardError, ScriptError
      nil
    end

    # The adapter comes first, so that it can provide what the bots use.
    def code
      @code ||= [
        (compiled("adapter", ADAPTER) if ADAPTER),
        *rows("base").map { |name, file| compiled(name, file) },
        *row("stand-ins"),
        compiled("bot", FILE)
      ].compact
    end

    def compiled(name, file)
      RubyVM::InstructionSequence.compile(File.read(File.join(FOLDER, name)), file, file)
    end

    # The fork reads on to the next `new`, and hands that line back.
    def play_in_fork(line)
      reading, writing = IO.pipe
      child = fork do
        writing.write(play(line))
        exit!(0)
      rescue SystemExit => e
        exit!(e.status)
      end
      writing.close
      status = Process.wait2(child)[1]
      Process.kill(status.termsig, Process.pid) if status.signaled?
      reading.gets.tap { reading.close } || exit!(status.exitstatus || 1)
    end

    # Returns the line that starts the next match.
    def play(line)
      seeds = line.split[1].split(",").map(&:to_i)
      if seeds.size > 1
        require_relative "together"
        return MatchAmongOthers.play(seeds, line)
      end
      match = Match.new(seeds[0], line)
      match.load(code)
      say("loaded #{row("shown")[0]}")
      match.play
    rescue StandardError, ScriptError, SystemStackError, NoMemoryError => e
      report(e)
      next_match
    end

    def say(text)
      OUTGOING.syswrite(as_line(text))
    end

    # Prints the trace without the host's own frames, and sums it up in a line.
    def report(error)
      frames = (error.backtrace || []).reject { |frame| frame.start_with?(__FILE__, "<internal:") }
      # An object's address differs from run to run.
      message = error.message.scrub.gsub(/:0x\h+/, "")
      warn("#{error.class}: #{message[0, 2000]}", *frames.first(10).map { |frame| "    from #{frame}" })
      own = frames.reject { |frame| frame.include?("/lib/ruby/") }
      place = (error.is_a?(SyntaxError) ? message : own.first.to_s).match(/\A(.+?):(\d+):/)
      summary = message.lines.first.to_s.delete_prefix(place.to_s)[0, 300]
      summary += " (#{File.basename(place[1])}, line #{place[2]})" if place
      say("#{error.is_a?(NoMemoryError) ? "memory" : "crash"} #{error.class}: #{summary}")
    end
  end

  Random.prepend(SeededNew)
  Random.singleton_class.prepend(SeededAgain)
  Object.include(SeededAgain, GemsOnDemand)
end

RoshamboHost.serve
exit!(0)
