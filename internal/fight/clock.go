package fight

import "github.com/contentc/contentc/internal/expr"

// The clock may stop anywhere between two instants at which something is due,
// and the fight must not notice. So nothing is rounded or computed at a stop.

// updateSpeeds computes everyone's speed, which holds until something happens.
func (f *Fight) updateSpeeds() {
	if f.paced || f.rules.speed == nil {
		return
	}
	f.paced = true
	for _, a := range f.Actors {
		if a.up {
			fr := a.frameFor("speed")
			a.speed = int64(seconds(f.rules.speed, f.number(f.rules.speed, &fr, 1)))
		}
	}
}

// next returns the time of the next thing that is due.
func (f *Fight) next() Time {
	next := never
	for _, a := range f.Actors {
		for _, s := range a.statuses {
			next = min(next, s.ends)
		}
		if !a.up {
			continue
		}
		if a.speed > 0 {
			next = min(next, f.now+Time((int64(a.left)*million-a.spare+a.speed-1)/a.speed))
		}
		for _, c := range a.traits {
			for _, t := range c.triggers {
				if t.every > 0 {
					next = min(next, f.now+t.every-(f.now-c.since())%t.every)
				}
			}
		}
	}
	return next
}

// since returns the time that a trait's timed triggers count from.
func (c carried) since() Time {
	if c.status == nil {
		return 0
	}
	return c.status.since
}

// advanceClock moves the clock to until, or to the next thing that is due if that is sooner.
func (f *Fight) advanceClock(until Time) {
	f.updateSpeeds()
	due := f.next()
	span := min(due, until) - f.now
	f.now += span
	f.clock = expr.Number(f.now.Seconds())
	for _, a := range f.Actors {
		if a.up {
			filled := int64(span)*a.speed + a.spare
			a.left, a.spare = max(a.left-Time(filled/million), 0), filled%million
		}
	}
	if f.now < due {
		return
	}
	f.paced = false
	for _, a := range f.Actors {
		for _, c := range a.traits {
			for _, t := range c.triggers {
				if age := f.now - c.since(); t.every > 0 && age > 0 && age%t.every == 0 {
					f.runTrigger(a, c, t, a.frame())
				}
			}
		}
	}
	for _, a := range f.Actors {
		a.removeStatuses(func(s *Status) bool { return s.ends <= f.now })
	}
}
