import './advice.ts';
import './review.ts';
