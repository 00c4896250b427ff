package sketch

func (s *Sketch) inferParts() { s.Assumed = true }
