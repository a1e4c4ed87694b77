# frozen_string_literal: true

module RoshamboHost
  # One of several matches in a process. It has a top level and a generator of its own.
  class MatchAmongOthers < Match
    MATCH_OVER = 255

    class << self
      attr_accessor :generator

      # Answers each round of them all, and returns the line that starts the next match.
      def play(seeds, line)
        source = File.read(File.join(FOLDER, "bot"))
        matches = []
        replies = seeds.map { |seed| (matches << new(seed, line)).last.start(source) }.join
        while OUTGOING.syswrite(replies) && (request = INCOMING.gets)
          replies.clear
          # A block for each match would take as long as a simple move.
          at = -2
          while (match = matches[(at += 2) / 2])
            mine = request.getbyte(at)
            replies << match.reply(mine, request.getbyte(at + 1)) if mine != MATCH_OVER
          end
          return RoshamboHost.next_match if replies.empty?
        end
      end
    end

    def start(source)
      @main = Object.new
      @main.instance_eval(source, FILE)
      @scope = @main.singleton_class
      # At the real top level these would have changed Ruby's own.
      is_taken = @scope.constants(false).any? { |name| Object.const_defined?(name) } ||
                 @main.singleton_methods.any? { |name| Object.new.respond_to?(name, true) }
      raise "it redefines a name of Ruby's" if is_taken

      load([])
      REPLIES[@choose.call]
    end

    def reply(mine, theirs)
      MatchAmongOthers.generator = @generator
      learn(mine, theirs)
      REPLIES[@choose.call]
    end

    private

    def seed_with(seed)
      MatchAmongOthers.generator = @generator = Random.new(seed)
    end
  end

  # Ruby's own generator cannot be exchanged, so all that draws from it is sent to the match's.
  Array.prepend(Module.new do
    %i[sample shuffle shuffle!].each do |name|
      define_method(name) { |*given, random: MatchAmongOthers.generator| super(*given, random: random) }
    end
  end)
  Random.define_singleton_method(:rand) { |*limit| MatchAmongOthers.generator.rand(*limit) }
  Object.include(Module.new do
    private

    def rand(limit = nil)
      bound = limit.is_a?(Range) ? limit : limit.to_i.abs.nonzero?
      bound ? Random.rand(bound) : Random.rand
    end
  end)
end
